"""One module for each feature. Import each model here, so that Django finds it."""
