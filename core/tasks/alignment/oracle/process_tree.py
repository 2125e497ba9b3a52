"""Stopping a program with all that it has started: a matcher is often a script around another program."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

_SET_QUOTA_AND_TERMINATE = 0x0101


def stopper(pid: int) -> Callable[[], None]:
    """Ask for it as soon as the process has started, in a session of its own."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import HANDLE

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        process = HANDLE(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        kernel.AssignProcessToJobObject(job, process)  # Its children join the job.

        def end_job() -> None:
            kernel.TerminateJobObject(job, 1)
            kernel.TerminateProcess(process, 1)
            kernel.CloseHandle(process)
            kernel.CloseHandle(job)

        return end_job

    def end_group() -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)

    return end_group
