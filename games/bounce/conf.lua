return { title = "Bounce" }
