#include "platform/system.h"

#include <SDL.h>
#include <time.h>

#include "base/error.h"

double moth_system_get_time(void) {
  static struct timespec start;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (start.tv_sec == 0 && start.tv_nsec == 0) start = now;
  return (double)(now.tv_sec - start.tv_sec) + (double)(now.tv_nsec - start.tv_nsec) * 1e-9;
}

void moth_system_sleep(double seconds) {
  if (seconds <= 0) return;
  time_t whole = (time_t)seconds;
  nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool moth_system_get_data_folder(const char *identity, char path[PATH_MAX]) {
  char *folder = SDL_GetPrefPath("moth", identity);
  if (!folder) return moth_fail("there is no folder for saves: %s", SDL_GetError());
  SDL_snprintf(path, PATH_MAX, "%.*s", (int)SDL_strlen(folder) - 1, folder);
  SDL_free(folder);
  return true;
}
