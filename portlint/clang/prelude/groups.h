// Cooperative groups. CUDA's own header is empty for any but a CUDA compiler.
namespace cooperative_groups {
struct thread_group {
  unsigned size() const, num_threads() const, thread_rank() const;
  void sync() const;
};
struct grid_group : thread_group {};
struct thread_block : thread_group { dim3 group_index() const, thread_index() const, group_dim() const; };
struct coalesced_group : thread_group {
  unsigned meta_group_rank() const, meta_group_size() const;
  int any(int) const, all(int) const;
  __PORTLINT_BALLOT ballot(int) const;
  template <class T> T shfl(T, int) const;
  template <class T> T shfl_up(T, int) const;
  template <class T> T shfl_down(T, int) const;
};
template <unsigned Size, class Parent = void> struct thread_block_tile : coalesced_group {
  static constexpr unsigned size() { return Size; }
  template <class T> T shfl_xor(T, int) const;
};
void sync(const thread_group&);
grid_group this_grid();
thread_block this_thread_block();
coalesced_group coalesced_threads();
template <unsigned Size> thread_block_tile<Size> tiled_partition(const thread_group&);
}  // namespace cooperative_groups
