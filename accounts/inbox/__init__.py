"""Each person's inbox, and the ways that its items reach them: pages, pushes and email."""
