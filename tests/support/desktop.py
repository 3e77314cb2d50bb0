"""A real X display, and a mouse and keyboard on it."""

import os
import subprocess
import time
from contextlib import contextmanager

from PIL import ImageGrab

from tests.support.commands import environment, wait_for


class Desktop:
    def __init__(self, display):
        self.display, self.env = display, environment(DISPLAY=display)

    def xdotool(self, *args):
        command = ["xdotool", *map(str, args)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout

    def shows(self, scene):
        """The window's title names its scene."""
        return self.xdotool("search", "--class", "boxcar", "getwindowname") == f"BoxCar: {scene}\n"

    def place(self):
        """The window's left, top, width and height."""
        lines = self.xdotool("search", "--class", "boxcar", "getwindowgeometry", "--shell").split()
        geometry = dict(line.split("=") for line in lines)
        return [int(geometry.get(key, 0)) for key in ("X", "Y", "WIDTH", "HEIGHT")]

    def click(self, x, y):
        """In layout units, of which the window has 1280 across."""
        left, top, width, _ = self.place()
        x, y = round(left + x * width / 1280), round(top + y * width / 1280)
        self.xdotool("mousemove", x, y, "sleep", 0.15, "mousedown", 1, "sleep", 0.1, "mouseup", 1)
        time.sleep(0.15)

    def click_until(self, x, y, condition):
        """A control takes no clicks until its scene has what it needs."""
        wait_for(lambda: condition() or self.click(x, y) or time.sleep(0.5))

    def screenshot(self):
        left, top, width, height = self.place()
        return ImageGrab.grab((left, top, left + width, top + height), xdisplay=self.display)


@contextmanager
def virtual_desktop(width=1600, height=900):
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp", "-noreset"], pass_fds=[writer]) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as pipe:
                yield Desktop(":" + pipe.readline().strip())
        finally:
            server.terminate()
