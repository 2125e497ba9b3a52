"""Running a matcher as a child process, and answering it until it hands in its alignment."""

import asyncio
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from contextlib import suppress

from ....pyinstaller import system_libraries
from ....text.wording import quote
from .process_tree import stopper
from .protocol import Conversation

_LONGEST_LINE = 256 * 2**20
_SECONDS_TO_LEAVE = 5


class MatcherError(Exception):
    """The text says what the matcher did wrong."""


def run_matcher(command: Sequence[str], conversation: Conversation, timeout: float) -> None:
    """`timeout` is the longest silence, in seconds. The matcher's standard error is the user's."""
    asyncio.run(_run(command, conversation, timeout))


async def _run(command: Sequence[str], conversation: Conversation, timeout: float) -> None:
    try:
        with system_libraries():
            process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_LINE, start_new_session=True
            )
    except OSError as error:
        raise MatcherError(f"cannot be started as {quote(command[0], 200)}: {error.strerror}") from None
    stop = stopper(process.pid)
    try:
        await _converse(process, conversation, timeout)
    except TimeoutError:
        advice = "Does it flush each line and read each reply? If it needs longer, give --timeout"
        raise MatcherError(f"was stopped after {timeout:g} s of silence. {advice}") from None
    finally:
        stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(), _SECONDS_TO_LEAVE)


async def _converse(process: Process, conversation: Conversation, timeout: float) -> None:
    assert process.stdin and process.stdout
    number = 0
    while conversation.alignment is None and (line := await _next_line(process.stdout, timeout)):
        number += 1
        if line.isspace():
            continue
        try:
            reply = conversation.reply(line.removeprefix(b"\xef\xbb\xbf"))
        except ValueError as error:
            written = quote(line[:400].decode(errors="replace"), 100)
            advice = "Other output belongs on standard error"
            raise MatcherError(f"wrote {written} on line {number}, which is no request: {error}. {advice}") from None
        with suppress(ConnectionError):  # How it ended tells more.
            if not process.stdin.is_closing():
                process.stdin.write(reply)
                async with asyncio.timeout(timeout):
                    await process.stdin.drain()
    process.stdin.close()
    if conversation.alignment is not None:
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), min(timeout, _SECONDS_TO_LEAVE))
    elif code := await asyncio.wait_for(process.wait(), timeout):
        raise MatcherError(f"was ended by signal {-code}" if code < 0 else f"crashed with exit code {code}")


async def _next_line(output: asyncio.StreamReader, timeout: float) -> bytes:
    try:
        async with asyncio.timeout(timeout):
            return await output.readline()
    except ValueError:
        raise MatcherError(f"wrote a line of more than {_LONGEST_LINE // 2**20} MB") from None
