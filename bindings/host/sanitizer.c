/* Settings for the sanitizers, built in so that every process that a spec starts has them. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers choose the names */
const char *__asan_default_options(void);
const char *__lsan_default_options(void);
const char *__lsan_default_suppressions(void);

#ifdef MOTH_SANITIZE
/* The leak check can crash on its own guess at where a driver's thread-local storage lies. */
const char *__asan_default_options(void) {
  return "intercept_tls_get_addr=0";
}

const char *__lsan_default_options(void) {
  return "print_suppressions=0";
}

/* Mesa loses some compiled shaders, and D-Bus a buffer as SDL starts. None of these calls back into moth, so no
 * allocation of ours is hidden. */
const char *__lsan_default_suppressions(void) {
  return "leak:_dri.so\nleak:libgallium\nleak:libLLVM\nleak:libdbus-1.so\n";
}
#endif
/* NOLINTEND(bugprone-reserved-identifier) */
