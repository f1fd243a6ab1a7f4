return { title = "Asteroids" }
