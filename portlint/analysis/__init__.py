"""From the IR to the facts that rules read.

`tracing` runs each function once, symbolically, and leaves a graph of values and a list of events (`model`). The other
modules ask questions of that graph, and only of the few values that an event makes interesting.
"""
