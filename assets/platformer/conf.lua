return { title = "Platformer assets", watchdog = false } -- the music takes many seconds
