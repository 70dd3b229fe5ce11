from zxmines_tap.cli import main

main(prog_name="zxtap")
