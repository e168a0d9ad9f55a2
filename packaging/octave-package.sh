#!/bin/sh
# Write the tarball for Octave's `pkg install` into the folder $1.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$root/pyproject.toml")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
package=$scratch/thetalab-$version

mkdir -p "$1" "$package/inst/private"
cp "$root"/octave/*.m "$package/inst"
cp "$root"/octave/private/*.m "$package/inst/private"
cp "$root/LICENSE" "$package/COPYING"
cat > "$package/DESCRIPTION" <<END
Name: thetalab
Version: $version
Date: $(date +%Y-%m-%d)
Author: The thetalab authors
Maintainer: The thetalab authors
Title: ML, MAP and LMS estimation
Description: A lab on estimating the bias of a coin, and the models of its lecture.
Depends: octave (>= 7.0.0)
License: MIT
END
{
  echo 'thetalab >> ML, MAP and LMS estimation'
  echo 'Estimation'
  for file in "$root"/octave/*.m; do echo " $(basename "$file" .m)"; done
} > "$package/INDEX"

tar -czf "$1/thetalab-$version.tar.gz" -C "$scratch" "thetalab-$version"
echo "Wrote $1/thetalab-$version.tar.gz"
