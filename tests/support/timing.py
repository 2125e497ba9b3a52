import gc
from statistics import median
from time import perf_counter


def in_turns(*works, rounds=5):
    """The median seconds of each. They take turns, so that a busy machine slows all alike."""
    times = [[] for _ in works]
    gc.freeze()  # None pays for collecting among another's input.
    for _ in range(rounds):
        for work, own in zip(works, times, strict=True):
            gc.collect()
            start = perf_counter()
            work()
            own.append(perf_counter() - start)
    gc.unfreeze()
    return list(map(median, times))
