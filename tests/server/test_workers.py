"""The processes that work beside the table."""

import asyncio
import multiprocessing
import os
import time

from tussle.web.processes import Process


def test_a_cancelled_job_ends_and_the_next_does_not_wait_for_it():
    async def scenario():
        runner = Process()
        first = await runner.call(os.getpid)
        [process] = [each for each in multiprocessing.active_children() if each.pid == first]
        endless = asyncio.ensure_future(runner.call(time.sleep, 3600))
        await asyncio.sleep(0.2)
        endless.cancel()
        await asyncio.wait([endless])
        assert await runner.call(os.getpid) != first
        runner.close()
        assert multiprocessing.connection.wait([process.sentinel], 60)

    asyncio.run(scenario())
