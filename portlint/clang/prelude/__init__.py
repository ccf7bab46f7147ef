"""The headers that stand in for the SDKs and the C++ library."""
