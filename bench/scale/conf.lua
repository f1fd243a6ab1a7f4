return { width = 1280, height = 720, watchdog = false }
