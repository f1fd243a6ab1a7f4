/* Images, their regions, and canvases. Each is a window onto a sheet of texels that lives as long as any of them. */
#ifndef MOTH_GRAPHICS_IMAGE_H
#define MOTH_GRAPHICS_IMAGE_H
#include <stdbool.h>
#include <stdint.h>

enum { MOTH_IMAGE_SIZE_LIMIT = 16384 };

typedef enum {
  MOTH_FILTER_NEAREST, /* and placed on whole pixels */
  MOTH_FILTER_LINEAR,  /* and placed between pixels */
  MOTH_FILTER_DEFAULT, /* as conf.lua says */
  MOTH_FILTER_GLYPH,   /* as conf.lua says, but always on whole pixels, so that text stays sharp */
} MothFilter;

typedef struct {
  int x, y, width, height;
} MothArea;

typedef struct MothImage {
  int width, height; /* a reload can change them */
  /* The rest is the renderer's own. */
  MothArea wanted; /* of the sheet */
  MothArea texels; /* of the texture: as much of `wanted` as the sheet has; may be empty */
  int left, top;   /* where the texels lie in the image; not 0 when a packer trimmed its margins */
  int layer;       /* of the texture */
  MothFilter filter;
  bool is_whole; /* takes its size from the sheet */
  unsigned references;
  struct MothTexture *texture;
  struct MothSheet *sheet;
  struct MothImage *previous, *next; /* the sheet's other images */
  struct MothTexture *copy;          /* the image alone, for a shader's sampler */
  uint64_t copy_version;
} MothImage;

/* These return an image with one reference, or NULL and set moth_error(). `rgba` has straight alpha and tight rows. */
MothImage *moth_image_create(const uint8_t *rgba, int width, int height, MothFilter filter);
/* Starts transparent. */
MothImage *moth_image_create_canvas(int width, int height, MothFilter filter);
/* What `area` has outside the parent is transparent. The parent may be released first. */
MothImage *moth_image_create_region(MothImage *parent, MothArea area);
/* Gives a new region transparent margins: it becomes `frame.width` by `frame.height`, its texels at `frame.x, y`. */
void moth_image_add_margins(MothImage *region, MothArea frame);

/* Returns `image`. */
MothImage *moth_image_retain(MothImage *image);
/* Accepts NULL. Safe while the image is queued, and after the game has stopped. */
void moth_image_release(MothImage *image);

/* Gives the sheet new texels, of any size, and its regions follow. On failure the old ones stay. Not for canvases. */
bool moth_image_replace(MothImage *image, const uint8_t *rgba, int width, int height);
/* The image alone in a plain texture, with straight alpha, for a game's shader. NULL on failure. */
const struct MothTexture *moth_image_update_copy(MothImage *image);

/* What MOTH_FILTER_DEFAULT and MOTH_FILTER_GLYPH stand for: nearest or linear. */
extern MothFilter moth_default_filter;

static inline bool moth_image_is_linear(const MothImage *image) {
  return (image->filter >= MOTH_FILTER_DEFAULT ? moth_default_filter : image->filter) == MOTH_FILTER_LINEAR;
}
#endif
