"""The system's input method, with which Chinese, Japanese and Korean are typed."""

import pygame


class InputMethod:
    """It is on only while a box is typed in, or its candidates would pop up over shortcuts."""

    def __init__(self) -> None:
        self._box: pygame.Rect | None = None
        pygame.key.stop_text_input()

    def follow(self, box: pygame.Rect | None) -> None:
        """Show the candidates beside `box`, which is in the window's points."""
        if box == self._box:
            return
        self._box = box
        if box is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect(box)
            pygame.key.start_text_input()
