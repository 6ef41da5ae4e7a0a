"""What differs on Windows, as far as it can be shown on any platform."""

import errno
import io
import sys

from tussle.cli import output


def test_a_replay_is_quoted_for_the_platforms_shell(monkeypatch):
    words = ["tussle", "run", r"C:\My Game\ambush.toml"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert output.command_line(words) == r'tussle run "C:\My Game\ambush.toml"'
    monkeypatch.setattr(sys, "platform", "linux")
    assert output.command_line(words) == r"tussle run 'C:\My Game\ambush.toml'"


def test_einval_is_a_closed_pipe_only_on_windows_and_with_no_file_named(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert output.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not output.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "what?.toml"))
    monkeypatch.setattr(sys, "platform", "linux")
    assert not output.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))


def test_a_console_without_half_blocks_gets_a_qr_code_of_coloured_spaces(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252", errors="tussle-plain", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    output.print_qr_code("http://192.168.1.2:8420/players")
    printed = console.buffer.getvalue()
    assert b"\x1b[7m  " in printed and b"?" not in printed and b"#" not in printed
