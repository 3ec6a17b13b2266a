#!/bin/sh
# Makes $1 a git repository of $CHECKOUT as it is now, with what is not committed yet.
set -eu
mkdir "$1"
tar -C "$CHECKOUT" --exclude ./.git --exclude ./bin --exclude ./dist -cf - . | tar -C "$1" -xf -
cd "$1"
git init -q
git add .
git commit -qm snapshot
git tag v0.0.0
