// As much of the C and C++ libraries as decides types and constants, for 64-bit Linux.
#define __PORTLINT_INTEGERS                                                                                       \
  using int8_t = signed char; using int16_t = short; using int32_t = int; using int64_t = long;                   \
  using uint8_t = unsigned char; using uint16_t = unsigned short; using uint32_t = unsigned;                      \
  using uint64_t = unsigned long; using size_t = unsigned long; using ptrdiff_t = long; using intptr_t = long;    \
  using uintptr_t = unsigned long; using intmax_t = long; using uintmax_t = unsigned long;                        \
  using uint_least8_t = uint8_t; using uint_least16_t = uint16_t; using uint_least32_t = uint32_t;                \
  using uint_least64_t = uint64_t;
__PORTLINT_INTEGERS
using ssize_t = long;
using uint = unsigned;
using ushort = unsigned short;
using ulong = unsigned long;

#define NULL __null
#define CHAR_BIT 8
#define INT_MAX __INT_MAX__
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX (~0u)
#define LONG_MAX __LONG_MAX__
#define ULONG_MAX (~0ul)
#define ULLONG_MAX (~0ull)
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#define UINT32_C(number) number##u
#define UINT64_C(number) number##ul
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define DBL_MAX __DBL_MAX__
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define M_PI 3.141592653589793
#define M_LOG2E 1.4426950408889634
#define offsetof(type, member) __builtin_offsetof(type, member)
#define assert(...) void()

namespace std {
__PORTLINT_INTEGERS
using nullptr_t = decltype(nullptr);
enum class byte : unsigned char {};

template <class T, T V> struct integral_constant {
  static constexpr T value = V;
  using value_type = T;
  using type = integral_constant;
  constexpr operator T() const { return V; }
  constexpr T operator()() const { return V; }
};
template <bool B> using bool_constant = integral_constant<bool, B>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <class...> using void_t = void;

template <bool, class A, class B> struct conditional { using type = A; };
template <class A, class B> struct conditional<false, A, B> { using type = B; };
template <bool C, class A, class B> using conditional_t = typename conditional<C, A, B>::type;
template <bool, class = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool C, class T = void> using enable_if_t = typename enable_if<C, T>::type;

#define __PORTLINT_TRAIT(name, ...)                                                                               \
  template <class... T> struct name : bool_constant<__VA_ARGS__> {};                                              \
  template <class... T> inline constexpr bool name##_v = name<T...>::value;
#define __PORTLINT_UNARY_TRAIT(name)                                                                              \
  template <class T> struct name : bool_constant<__##name(T)> {};                                                 \
  template <class T> inline constexpr bool name##_v = name<T>::value;
#define __PORTLINT_BINARY_TRAIT(name)                                                                             \
  template <class A, class B> struct name : bool_constant<__##name(A, B)> {};                                     \
  template <class A, class B> inline constexpr bool name##_v = name<A, B>::value;
#define __PORTLINT_TRANSFORM(name, builtin)                                                                       \
  template <class T> struct name { using type = builtin(T); };                                                    \
  template <class T> using name##_t = typename name<T>::type;
__PORTLINT_TRAIT(conjunction, (bool(T::value) && ...))
__PORTLINT_TRAIT(disjunction, (bool(T::value) || ...))
__PORTLINT_TRAIT(negation, !(bool(T::value) && ...))
__PORTLINT_UNARY_TRAIT(is_integral) __PORTLINT_UNARY_TRAIT(is_floating_point) __PORTLINT_UNARY_TRAIT(is_arithmetic)
__PORTLINT_UNARY_TRAIT(is_signed) __PORTLINT_UNARY_TRAIT(is_unsigned) __PORTLINT_UNARY_TRAIT(is_pointer)
__PORTLINT_UNARY_TRAIT(is_void) __PORTLINT_UNARY_TRAIT(is_enum) __PORTLINT_UNARY_TRAIT(is_class)
__PORTLINT_UNARY_TRAIT(is_const) __PORTLINT_UNARY_TRAIT(is_reference) __PORTLINT_UNARY_TRAIT(is_array)
__PORTLINT_UNARY_TRAIT(is_empty) __PORTLINT_UNARY_TRAIT(is_trivially_copyable)
__PORTLINT_BINARY_TRAIT(is_same) __PORTLINT_BINARY_TRAIT(is_base_of) __PORTLINT_BINARY_TRAIT(is_convertible)
__PORTLINT_TRANSFORM(remove_cv, __remove_cv) __PORTLINT_TRANSFORM(remove_const, __remove_const)
__PORTLINT_TRANSFORM(remove_reference, __remove_reference_t) __PORTLINT_TRANSFORM(remove_cvref, __remove_cvref)
__PORTLINT_TRANSFORM(remove_pointer, __remove_pointer) __PORTLINT_TRANSFORM(remove_extent, __remove_extent)
__PORTLINT_TRANSFORM(decay, __decay) __PORTLINT_TRANSFORM(underlying_type, __underlying_type)
__PORTLINT_TRANSFORM(make_signed, __make_signed) __PORTLINT_TRANSFORM(make_unsigned, __make_unsigned)
template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = T;
template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T> inline constexpr size_t alignment_of_v = alignof(T);
template <size_t N, size_t A = 16> struct aligned_storage { struct alignas(A) type { unsigned char bytes[N]; }; };
template <size_t N, size_t A = 16> using aligned_storage_t = typename aligned_storage<N, A>::type;

template <class T> T&& declval();
template <class T> constexpr remove_reference_t<T>&& move(T&& x) { return static_cast<remove_reference_t<T>&&>(x); }
template <class T> constexpr T&& forward(remove_reference_t<T>& x) { return static_cast<T&&>(x); }
template <class T> constexpr void swap(T& a, T& b) { T old = a; a = b; b = old; }
template <class A, class B> struct common_type { using type = decay_t<decltype(true ? declval<A>() : declval<B>())>; };
template <class A, class B> using common_type_t = typename common_type<A, B>::type;

template <class T, T... I> struct integer_sequence { static constexpr size_t size() { return sizeof...(I); } };
template <size_t... I> using index_sequence = integer_sequence<size_t, I...>;
template <class T, T N> using make_integer_sequence = __make_integer_seq<integer_sequence, T, N>;
template <size_t N> using make_index_sequence = make_integer_sequence<size_t, N>;

template <class T> class initializer_list {
  const T* first;
  size_t count;

 public:
  constexpr const T* begin() const { return first; }
  constexpr const T* end() const { return first + count; }
  constexpr size_t size() const { return count; }
};
template <class I> constexpr I max_element(I at, I end) {
  I best = at;
  for (; at != end; ++at) best = *best < *at ? at : best;
  return best;
}
template <class I> constexpr I min_element(I at, I end) {
  I best = at;
  for (; at != end; ++at) best = *at < *best ? at : best;
  return best;
}
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr T max(initializer_list<T> all) { return *max_element(all.begin(), all.end()); }
template <class T> constexpr T min(initializer_list<T> all) { return *min_element(all.begin(), all.end()); }
template <class T> constexpr const T& clamp(const T& x, const T& low, const T& high) { return min(max(x, low), high); }
template <class A, class B> constexpr common_type_t<A, B> gcd(A a, B b) { return b ? gcd<A, A>(b, a % b) : a; }
template <class A, class B> constexpr common_type_t<A, B> lcm(A a, B b) { return a / gcd(a, b) * b; }

template <class T, bool = is_integral_v<T>> struct numeric_limits {
  static constexpr bool is_integer = false;
  static T max(), min(), lowest(), infinity(), epsilon(), quiet_NaN();
};
template <class T> struct numeric_limits<T, true> {
  static constexpr bool is_integer = true, is_signed = is_signed_v<T>;
  static constexpr int digits = sizeof(T) * CHAR_BIT - is_signed;
  static constexpr T max() { return T(~0ull >> (64 - digits)); }
  static constexpr T min() { return T(~max()); }
  static constexpr T lowest() { return min(); }
};

template <class T, size_t N> struct array {
  using value_type = T;
  T items[N];
  constexpr T& operator[](size_t at) { return items[at]; }
  constexpr const T& operator[](size_t at) const { return items[at]; }
  constexpr size_t size() const { return N; }
  constexpr T* data() { return items; }
  constexpr T* begin() { return items; }
  constexpr T* end() { return items + N; }
  constexpr const T* data() const { return items; }
  constexpr const T* begin() const { return items; }
  constexpr const T* end() const { return items + N; }
};
template <class A, class B> struct pair { using first_type = A; using second_type = B; A first; B second; };
template <class T> struct complex { using value_type = T; complex(T = {}, T = {}); T real() const, imag() const, parts[2]; };

// These two have the sizes that libstdc++ gives them.
template <class T> struct optional {
  template <class... U> optional(U&&...);
  explicit operator bool() const;
  bool has_value() const;
  T &value() const, &operator*() const, *operator->() const;
  alignas(T) char held[sizeof(T) + 1];
};
inline constexpr struct nullopt_t {} nullopt;
template <class T> struct vector {
  template <class... U> vector(U&&...);
  vector(initializer_list<T>);
  T &operator[](size_t) const, *data() const, *begin() const, *end() const, *bounds[3];
  size_t size() const;
  void push_back(const T&);
};

// Only their arguments can be asked for: the standard leaves their layout open.
template <class... T> struct tuple;
template <class> struct tuple_size;
template <class... T> struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class T> inline constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t, class> struct tuple_element;
template <size_t I, class... T> struct tuple_element<I, tuple<T...>> { using type = __type_pack_element<I, T...>; };
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;

#define __PORTLINT_MATH(name) template <class T, class... U> T name(T, U...);
__PORTLINT_MATH(abs) __PORTLINT_MATH(fabs) __PORTLINT_MATH(sqrt) __PORTLINT_MATH(exp) __PORTLINT_MATH(log)
__PORTLINT_MATH(pow) __PORTLINT_MATH(sin) __PORTLINT_MATH(cos) __PORTLINT_MATH(floor) __PORTLINT_MATH(ceil)
__PORTLINT_MATH(tan) __PORTLINT_MATH(asin) __PORTLINT_MATH(acos) __PORTLINT_MATH(atan) __PORTLINT_MATH(atan2)
__PORTLINT_MATH(tanh) __PORTLINT_MATH(exp2) __PORTLINT_MATH(log2) __PORTLINT_MATH(round) __PORTLINT_MATH(trunc)
__PORTLINT_MATH(fmod) __PORTLINT_MATH(fma) __PORTLINT_MATH(fmin) __PORTLINT_MATH(fmax)
int printf(const char*, ...);
template <class T> bool isnan(T);
template <class T> bool isinf(T);

#define __PORTLINT_FUNCTOR(name, op)                                                                              \
  template <class T = void> struct name {                                                                         \
    template <class A, class B> constexpr auto operator()(const A& a, const B& b) const { return a op b; }        \
  };
__PORTLINT_FUNCTOR(plus, +) __PORTLINT_FUNCTOR(minus, -) __PORTLINT_FUNCTOR(multiplies, *) __PORTLINT_FUNCTOR(divides, /)
__PORTLINT_FUNCTOR(modulus, %) __PORTLINT_FUNCTOR(less, <) __PORTLINT_FUNCTOR(greater, >)
}  // namespace std

namespace cuda { namespace std { using namespace ::std; } }
