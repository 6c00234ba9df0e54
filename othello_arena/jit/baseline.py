"""The processor that a frozen build's kernels are compiled for: one that most users have."""

from numba.core.registry import cpu_target

type Processor = tuple[str, str, str]
"""As LLVM describes it: the target triple, the CPU's name, and its features such as `+avx2`."""

X86_64_V3 = ("avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "popcnt", "sse4.2")
"""What x86-64-v3 needs: Intel's processors from 2013 and AMD's from 2015 have it."""


def host() -> Processor:
    """Return the processor that this process compiles for."""
    processor: Processor = cpu_target.target_context.codegen().magic_tuple()
    return processor


def baseline() -> Processor:
    triple = host()[0]
    # Features are named because Windows drops an empty environment variable.
    if triple.startswith("x86_64"):
        return triple, "x86-64-v3", ",".join(f"+{feature}" for feature in X86_64_V3)
    return triple, "generic", "+neon"


def runs_baseline() -> bool:
    if not host()[0].startswith("x86_64"):
        return True  # every 64-bit ARM processor has NEON
    return set(baseline()[2].split(",")) <= set(host()[2].split(","))
