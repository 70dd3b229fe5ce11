"""Where the `zxtap` command starts."""

import atexit
import gc


def start() -> None:
    # Modules and trees are many small objects that live to the end, so collecting garbage only
    # costs time. That holds for click's own modules too, and at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from zxmines_tap.cli import main

    main(prog_name="zxtap")


if __name__ == "__main__":
    start()
