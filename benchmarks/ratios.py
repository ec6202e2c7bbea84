"""Every benchmark is a ratio against a peer, timed turn about in the same run."""

import statistics
import time


def turn_about(*jobs, rounds=15, clock=time.process_time):
    """Each job's median seconds. Taking turns spreads any other load on the machine evenly."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = clock()
            job()
            taken.append(clock() - start)
    return [statistics.median(taken) for taken in times]


def report(what, figure, target, met):
    print(f"{'ok  ' if met else 'MISS'} {what}: {figure} (target: {target})", flush=True)
