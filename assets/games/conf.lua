return { title = "Art for the small games", watchdog = false }
