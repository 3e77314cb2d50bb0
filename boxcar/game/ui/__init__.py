"""Parts that several scenes use: widgets, dialogs and the replay view."""
