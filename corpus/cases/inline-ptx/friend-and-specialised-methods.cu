// case: inline-ptx
// why: A friend that is defined in its class, and a specialised call operator, are compiled like any method.
struct Packed {
  unsigned bits;
  __device__ friend Packed operator+(Packed a, Packed b) {
    asm("add.f16x2 %0, %0, %1;" : "+r"(a.bits) : "r"(b.bits));  // expect: inline-ptx
    return a;
  }
  template <typename T>
  __device__ void operator()(T& y) const { y = 0; }
  template <>
  __device__ void operator()<float>(float& y) const {
    asm("tanh.approx.f32 %0, %0;" : "+f"(y));  // expect: inline-ptx
  }
};
