"""Put conda-forge's Octave in the user's cache folder, with no root."""

import asyncio
import shutil
from collections.abc import Callable
from pathlib import Path

import rattler
from rattler.exceptions import SolverError

from ..errors import CannotRun
from .locate import COMPLETE, private_prefix
from .system import LINUX

BY_HAND = (
    "Install Octave 7 or newer from https://octave.org/download or with your package "
    "manager; if it is not on the PATH, name it in OCTAVE_EXECUTABLE."
)


def channel_of(mirror: str | None) -> str:
    """rattler would take a bare name for somebody's public channel."""
    if not mirror or "://" in mirror:
        return mirror or "conda-forge"
    if not (folder := Path(mirror).expanduser()).is_dir():
        raise CannotRun("The mirror is neither a folder nor an address with https://.")
    return folder.resolve().as_uri()


def install_octave(say: Callable[[str], None], mirror: str | None) -> Path:
    """The mirror's address is never shown, as it may hold a token."""
    source = "your mirror" if mirror else "conda-forge"
    prefix, channel = private_prefix(), channel_of(mirror)
    try:
        asyncio.run(_install(prefix, channel, source, say))
    except SolverError:
        raise CannotRun(
            f"There is no Octave for this system on {source}. {BY_HAND}"
        ) from None
    except Exception as error:  # rattler's errors share no narrower base class
        cause = " ".join(str(error).split())
        raise CannotRun(f"Could not install Octave: {cause}. {BY_HAND}") from None
    return prefix


async def _install(
    prefix: Path, channel: str, source: str, say: Callable[[str], None]
) -> None:
    packages = ["octave 10.*", *["bubblewrap"] * LINUX]
    records = await rattler.solve(
        [channel],
        packages,
        gateway=rattler.Gateway(cache_dir=prefix.with_name("repodata")),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    version = next(r.version for r in records if r.name.normalized == "octave")
    megabytes = sum(record.size or 0 for record in records) / 1e6
    say(
        f"Downloading Octave {version} from {source}: {len(records)} packages, "
        f"{megabytes:.0f} MB, about 2 GB once unpacked, into {prefix}"
    )

    # Whatever an interrupted run left behind cannot be trusted.
    downloads = prefix.with_name("downloads")
    (prefix / COMPLETE).unlink(missing_ok=True)
    for folder in (prefix, downloads):
        shutil.rmtree(folder, ignore_errors=True)
    await rattler.install(
        records, prefix, cache_dir=downloads, execute_link_scripts=False
    )
    (prefix / COMPLETE).touch()
    shutil.rmtree(downloads)
