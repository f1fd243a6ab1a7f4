return { title = "Scroller" }
