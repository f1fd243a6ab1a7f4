#include "platform/window.h"

#include <SDL.h>

#include "base/error.h"

static SDL_Window *window;
static SDL_GLContext context;

bool moth_window_connect(bool is_headless) {
  /* SDL would turn these into a quit event, which a stuck script never reads. */
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
  if (is_headless) SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
    return moth_fail("cannot open a window (%s); --headless runs without one", SDL_GetError());
  /* With no display SDL settles for a driver that shows nothing, and the game would run on unseen. */
  const char *driver = SDL_GetCurrentVideoDriver();
  bool is_unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
  if (is_unseen && !is_headless && !SDL_getenv("SDL_VIDEODRIVER"))
    return moth_fail("cannot open a window: there is no display; --headless runs without one");
  return true;
}

/* Small games are enlarged up to 1280 by 720; large ones shrink to fit the desktop. */
static double opening_scale(MothWindowOptions options) {
  double scale = SDL_max(1, SDL_min(1280 / options.width, 720 / options.height));
  SDL_Rect room;
  if (SDL_GetDisplayUsableBounds(options.display, &room) != 0) return scale;
  double most = SDL_min((double)room.w / options.width, (double)room.h / options.height);
  return SDL_min(scale, most >= 1 ? SDL_floor(most) : most);
}

bool moth_window_open(MothWindowOptions options) {
  if (context) return true;
  if (!moth_window_connect(options.is_headless)) return false;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  if (options.display >= SDL_GetNumVideoDisplays()) options.display = 0;
  double scale = options.is_headless ? 1 : opening_scale(options);
  int centre = SDL_WINDOWPOS_CENTERED_DISPLAY(options.display);
  Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  if (options.is_fullscreen && !options.is_headless) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
  window = SDL_CreateWindow(options.title, centre, centre, SDL_max(1, (int)(options.width * scale)),
                            SDL_max(1, (int)(options.height * scale)), flags);
  context = window ? SDL_GL_CreateContext(window) : NULL;
  if (context) return true;
  moth_fail("cannot start OpenGL 3.3 (%s); install a graphics driver, or Mesa's software one "
            "(on Debian: libgl1 libegl1 libgl1-mesa-dri)",
            SDL_GetError());
  if (window) SDL_DestroyWindow(window);
  window = NULL;
  return false;
}

void moth_window_swap(void) {
  SDL_GL_SwapWindow(window);
}

void moth_window_get_sizes(int *width, int *height, int *pixel_width, int *pixel_height) {
  SDL_GetWindowSize(window, width, height);
  SDL_GL_GetDrawableSize(window, pixel_width, pixel_height);
}

void moth_window_set_size(int width, int height) {
  SDL_SetWindowSize(window, width, height);
}

void moth_window_set_title(const char *title) {
  SDL_SetWindowTitle(window, title);
}

void moth_window_set_icon(const uint8_t *rgba, int width, int height) {
  SDL_Surface *icon =
      SDL_CreateRGBSurfaceWithFormatFrom((void *)rgba, width, height, 32, width * 4, SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window, icon);
  SDL_FreeSurface(icon);
}

void moth_window_set_vsync(bool is_on) {
  SDL_GL_SetSwapInterval(is_on); /* where it is refused, the limiter keeps the pace */
}

void moth_window_set_fullscreen(bool is_on) {
  SDL_SetWindowFullscreen(window, is_on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void moth_window_set_cursor_visible(bool is_visible) {
  SDL_ShowCursor(is_visible);
}

void moth_window_set_text_entry(bool is_on) {
  if (is_on)
    SDL_StartTextInput();
  else
    SDL_StopTextInput();
}

int moth_window_get_display_count(void) {
  return SDL_max(0, SDL_GetNumVideoDisplays());
}

MothDisplay moth_window_describe_display(int display) {
  SDL_DisplayMode mode = {0};
  SDL_GetDesktopDisplayMode(display, &mode);
  const char *name = SDL_GetDisplayName(display);
  return (MothDisplay){name ? name : "", mode.w, mode.h, mode.refresh_rate};
}

int moth_window_get_display(void) {
  int display = SDL_GetWindowDisplayIndex(window);
  return display < 0 ? 0 : display;
}

void moth_window_set_display(int display) {
  /* A full-screen window cannot be moved. */
  Uint32 fullscreen = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN_DESKTOP;
  if (fullscreen) SDL_SetWindowFullscreen(window, 0);
  int centre = SDL_WINDOWPOS_CENTERED_DISPLAY(display);
  SDL_SetWindowPosition(window, centre, centre);
  if (fullscreen) SDL_SetWindowFullscreen(window, fullscreen);
}
