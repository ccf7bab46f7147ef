// In place of PyTorch: what its extensions need to reach their launches.
namespace c10 {
struct Half { Half() = default; Half(float); operator float() const; unsigned short x; };
struct BFloat16 { BFloat16() = default; BFloat16(float); operator float() const; unsigned short x; };
template <class T> struct alignas(2 * sizeof(T)) complex {
  using value_type = T;
  complex(T = {}, T = {});
  T real() const, imag() const, real_, imag_;
  friend complex operator+(complex, complex) { return {}; }
  friend complex operator*(complex, complex) { return {}; }
};
using std::optional;
namespace cuda { template <class... T> __unknown getCurrentCUDAStream(T...); }
}  // namespace c10

namespace at {
using namespace c10;
struct Tensor {
  template <class T = void> T* data_ptr() const;
  long size(long) const, stride(long) const, numel() const, dim() const;
  __unknown scalar_type() const, options() const, device() const, sizes() const;
  Tensor contiguous() const;
  void* implementation;
};
}  // namespace at
namespace torch { using namespace at; }

// Of the types that such a macro instantiates its lambda for, the widest stands for all.
#define __PORTLINT_DISPATCH(T, ...) [&] { using scalar_t = T; (__VA_ARGS__)(); }()
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...) __PORTLINT_DISPATCH(double, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(type, name, ...) __PORTLINT_DISPATCH(double, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(a, type, name, ...) __PORTLINT_DISPATCH(double, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, type, name, ...) __PORTLINT_DISPATCH(double, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(type, name, ...) __PORTLINT_DISPATCH(double, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(a, type, name, ...) __PORTLINT_DISPATCH(double, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(a, b, type, name, ...) __PORTLINT_DISPATCH(double, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...) __PORTLINT_DISPATCH(long, __VA_ARGS__)
