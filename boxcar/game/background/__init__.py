"""Work that goes on beside the window, so that no frame waits for it."""
