/* Files built into the executable: scripts/, their bytecode in compiled/, assets/template/, the icon and "font.ttf". */
#ifndef MOTH_SUPPORT_EMBEDDED_H
#define MOTH_SUPPORT_EMBEDDED_H

typedef struct {
  const char *name, *start, *end;
} BindEmbedded;

/* Ends with a row of zeroes. */
extern const BindEmbedded bind_embedded_files[];
/* NULL when there is none of that name. */
const BindEmbedded *bind_find_embedded(const char *name);
#endif
