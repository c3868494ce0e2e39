"""Deals with programs that run as administrator, which Windows keeps apart from the same user's other programs."""

import sys

__all__ = ["is_out_of_reach", "own_as_user"]

if sys.platform == "win32":
    import ctypes
    from collections.abc import Iterator
    from contextlib import contextmanager
    from ctypes import wintypes

    _QUERY, _ADJUST_DEFAULT, _QUERY_LIMITED_INFORMATION = 0x8, 0x80, 0x1000
    _USER, _OWNER, _ELEVATION = 1, 4, 20
    _THIS_PROCESS = wintypes.HANDLE(-1)
    _kernel, _security, _user = (ctypes.WinDLL(name) for name in ("kernel32", "advapi32", "user32"))
    _kernel.OpenProcess.restype = _user.FindWindowW.restype = wintypes.HANDLE

    def own_as_user() -> None:
        """Make the user, not Administrators, the owner of all that this process and its children create.

        Private folders and pipes admit only their owner, and would shut out the user's ordinary programs.
        """
        with _token(_THIS_PROCESS, _QUERY | _ADJUST_DEFAULT) as token:
            # The answer begins with a pointer to the user's id, which is all that an owner consists of.
            user = ctypes.create_string_buffer(256)
            if _ask(token, _USER, user):
                _security.SetTokenInformation(token, _OWNER, user, ctypes.sizeof(ctypes.c_void_p))

    def is_out_of_reach(title: str) -> bool:
        """Returns whether that window's program runs as administrator and we do not, which hides its keys from us."""
        process_id = wintypes.DWORD()
        _user.GetWindowThreadProcessId(wintypes.HANDLE(_user.FindWindowW(None, title)), ctypes.byref(process_id))
        process = wintypes.HANDLE(_kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process_id))
        if not process:
            return False
        try:
            return _is_elevated(process) and not _is_elevated(_THIS_PROCESS)
        finally:
            _kernel.CloseHandle(process)

    def _is_elevated(process: wintypes.HANDLE) -> bool:
        """Returns whether a process runs as administrator. One whose token we may not read is taken to."""
        with _token(process, _QUERY) as token:
            answer = ctypes.create_string_buffer(4)
            return not _ask(token, _ELEVATION, answer) or any(answer.raw)

    def _ask(token: wintypes.HANDLE, what: int, answer: ctypes.Array[ctypes.c_char]) -> bool:
        return bool(_security.GetTokenInformation(token, what, answer, len(answer), ctypes.byref(wintypes.DWORD())))

    @contextmanager
    def _token(process: wintypes.HANDLE, access: int) -> Iterator[wintypes.HANDLE]:
        _security.OpenProcessToken(process, access, ctypes.byref(token := wintypes.HANDLE()))
        try:
            yield token
        finally:
            _kernel.CloseHandle(token)

else:

    def own_as_user() -> None:
        """Other systems have nothing to change."""

    def is_out_of_reach(title: str) -> bool:
        return False
