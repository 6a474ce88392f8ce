#!/bin/sh
# Some faulty tracks hang the game. A limit on CPU time, unlike the clock, is fair on a busy machine.
ulimit -t 10
ulimit -c 0
exec "$PITWALL_LIMITED_PROGRAM" "$@"
