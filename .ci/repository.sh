#!/bin/bash
# Makes a repository of the last commit, so that it does not matter how this one was checked out.
# Usage: repository.sh FOLDER
set -euo pipefail
git init --quiet "$1"
git archive HEAD | tar -x -C "$1"
git -C "$1" add --all
git -C "$1" -c user.name=ci -c user.email=ci@localhost commit --quiet --message=Install
