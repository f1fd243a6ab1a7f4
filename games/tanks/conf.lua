return { title = "Tanks" }
