"""Put one of conda-forge's Pythons in a folder: fetch_python.py VERSION FOLDER."""

import asyncio
import os
import sys

import rattler


async def fetch(version: str, folder: str) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(
        ["conda-forge"], [f"python {version}.*"], virtual_packages=machine
    )
    await rattler.install(records, folder, show_progress=False)


asyncio.run(fetch(*sys.argv[1:]))
os._exit(0)  # rattler's threads can abort an interpreter that is shutting down
