"""Put programs from conda-forge in a folder: fetch.py FOLDER SPEC..."""

import asyncio
import os
import sys

import rattler

from thetalab_harness.bridge.install import channel_of


async def fetch(folder: str, *specs: str) -> None:
    machine = rattler.VirtualPackage.detect()
    channel = channel_of(os.environ.get("THETALAB_MIRROR"))
    records = await rattler.solve([channel], specs, virtual_packages=machine)
    await rattler.install(records, folder, show_progress=False)


asyncio.run(fetch(*sys.argv[1:]))
os._exit(0)  # rattler's threads can abort an interpreter that is shutting down
