/* ACP's data library: containers in global memory. Positions and sizes in a
 * vector or a deque count bytes. */

#ifndef MPI2GPU_ACP_CONTAINERS_H
#define MPI2GPU_ACP_CONTAINERS_H

typedef struct {
  acp_ga_t ga;
  size_t size;
} acp_element_t;

typedef struct {
  acp_element_t first;
  acp_element_t second;
} acp_pair_t;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
/* clang-format off */

/* Every kind has these. K is the kind, C the container and I its iterator. */
#define MPI2GPU_ACP_CONTAINER(K, C, I)                                         \
  void acp_assign##K(C to, C from);                                            \
  void acp_clear##K(C container);                                              \
  void acp_destroy##K(C container);                                            \
  void acp_swap##K(C one, C other);                                            \
  I acp_begin##K(C container);                                                 \
  I acp_end##K(C container);                                                   \
  int acp_empty##K(C container);                                               \
  size_t acp_size##K(C container);

/* Vectors, deques and lists */
#define MPI2GPU_ACP_SEQUENCE(K, C, I)                                          \
  MPI2GPU_ACP_CONTAINER(K, C, I)                                               \
  void acp_assign_range##K(C to, I start, I end);                              \
  I acp_insert_range##K(I before, I start, I end);                             \
  I acp_erase_range##K(I start, I end);                                        \
  I acp_advance##K##_it(I it, int n);                                          \
  int acp_distance##K##_it(I first, I last);

/* Vectors and deques */
#define MPI2GPU_ACP_ARRAY(K, C, I)                                             \
  MPI2GPU_ACP_SEQUENCE(K, C, I)                                                \
  C acp_create##K(size_t size, int rank);                                      \
  acp_ga_t acp_at##K(C container, int index);                                  \
  size_t acp_capacity##K(C container);                                         \
  void acp_reserve##K(C container, size_t size);                               \
  void acp_push_back##K(C container, acp_ga_t ga, size_t size);                \
  void acp_pop_back##K(C container, size_t size);                              \
  I acp_insert##K(I before, acp_ga_t ga, size_t size);                         \
  I acp_erase##K(I it, size_t size);

/* Sets and maps. A _local function covers the caller's own part. */
#define MPI2GPU_ACP_TABLE(K, C, I, ENTRY)                                      \
  MPI2GPU_ACP_CONTAINER(K, C, I)                                               \
  C acp_create##K(int num_ranks, const int *ranks, int num_slots, int rank);   \
  int acp_insert##K(C container, ENTRY entry);                                 \
  I acp_find##K(C container, acp_element_t key);                               \
  void acp_remove##K(C container, acp_element_t key);                          \
  void acp_merge##K(C to, C from);                                             \
  void acp_move##K(C to, C from);                                              \
  void acp_assign_local##K(C to, C from);                                      \
  void acp_merge_local##K(C to, C from);                                       \
  void acp_move_local##K(C to, C from);                                        \
  void acp_clear_local##K(C container);                                        \
  I acp_begin_local##K(C container);                                           \
  I acp_end_local##K(C container);                                             \
  int acp_empty_local##K(C container);                                         \
  size_t acp_size_local##K(C container);                                       \
  I acp_increment##K##_it(I it);                                               \
  ENTRY acp_dereference##K##_it(I it);

typedef struct { acp_ga_t ga; } acp_vector_t;
typedef struct { acp_vector_t vector; int index; } acp_vector_it_t;
MPI2GPU_ACP_ARRAY(_vector, acp_vector_t, acp_vector_it_t)
acp_ga_t acp_dereference_vector_it(acp_vector_it_t it);

typedef struct { acp_ga_t ga; } acp_deque_t;
typedef struct { acp_deque_t deque; int index; } acp_deque_it_t;
MPI2GPU_ACP_ARRAY(_deque, acp_deque_t, acp_deque_it_t)
void acp_push_front_deque(acp_deque_t deque, acp_ga_t ga, size_t size);
void acp_pop_front_deque(acp_deque_t deque, size_t size);
/* The bytes may lie in two pieces. */
acp_pair_t acp_dereference_deque_it(acp_deque_it_t it, size_t size);

typedef struct { acp_ga_t ga; } acp_list_t;
typedef struct { acp_list_t list; acp_ga_t elem; } acp_list_it_t;
MPI2GPU_ACP_SEQUENCE(_list, acp_list_t, acp_list_it_t)
acp_list_t acp_create_list(int rank);
void acp_push_back_list(acp_list_t list, acp_element_t elem, int rank);
void acp_push_front_list(acp_list_t list, acp_element_t elem, int rank);
void acp_pop_back_list(acp_list_t list);
void acp_pop_front_list(acp_list_t list);
acp_list_it_t acp_insert_list(acp_list_it_t before, acp_element_t elem, int rank);
acp_list_it_t acp_erase_list(acp_list_it_t it);
void acp_remove_list(acp_list_t list, acp_element_t elem);
void acp_reverse_list(acp_list_t list);
void acp_unique_list(acp_list_t list);
/* `comp` is positive if its first argument belongs after its second. */
void acp_sort_list(acp_list_t list, int (*comp)(acp_element_t, acp_element_t));
void acp_merge_list(acp_list_t to, acp_list_t from, int (*comp)(acp_element_t, acp_element_t));
void acp_splice_list(acp_list_it_t before, acp_list_it_t it);
void acp_splice_range_list(acp_list_it_t before, acp_list_it_t start, acp_list_it_t end);
acp_list_it_t acp_increment_list_it(acp_list_it_t it);
acp_list_it_t acp_decrement_list_it(acp_list_it_t it);
acp_element_t acp_dereference_list_it(acp_list_it_t it);

/* In an iterator, `elem` is ACP_GA_NULL at the end, and `local` says that it
 * ends with the caller's part. */
typedef struct { acp_ga_t ga; uint64_t num_ranks, num_slots; } acp_set_t;
typedef struct { acp_set_t set; int rank, slot; acp_ga_t elem; int local; } acp_set_it_t;
MPI2GPU_ACP_TABLE(_set, acp_set_t, acp_set_it_t, acp_element_t)

typedef struct { acp_ga_t ga; uint64_t num_ranks, num_slots; } acp_map_t;
typedef struct { acp_map_t map; int rank, slot; acp_ga_t elem; int local; } acp_map_it_t;
MPI2GPU_ACP_TABLE(_map, acp_map_t, acp_map_it_t, acp_pair_t)
/* Copies as much of the value as `pair.second` has room for. Returns the
 * value's size, or 0 if there is no such key. */
size_t acp_retrieve_map(acp_map_t map, acp_pair_t pair);

/* acp_size(list, l) is acp_size_list(l), and so on. */
#define acp_advance(kind, ...) acp_advance_##kind(__VA_ARGS__)
#define acp_assign(kind, ...) acp_assign_##kind(__VA_ARGS__)
#define acp_assign_range(kind, ...) acp_assign_range_##kind(__VA_ARGS__)
#define acp_at(kind, ...) acp_at_##kind(__VA_ARGS__)
#define acp_begin(kind, ...) acp_begin_##kind(__VA_ARGS__)
#define acp_capacity(kind, ...) acp_capacity_##kind(__VA_ARGS__)
#define acp_clear(kind, ...) acp_clear_##kind(__VA_ARGS__)
#define acp_create(kind, ...) acp_create_##kind(__VA_ARGS__)
#define acp_decrement(kind, ...) acp_decrement_##kind(__VA_ARGS__)
#define acp_dereference(kind, ...) acp_dereference_##kind(__VA_ARGS__)
#define acp_destroy(kind, ...) acp_destroy_##kind(__VA_ARGS__)
#define acp_distance(kind, ...) acp_distance_##kind(__VA_ARGS__)
#define acp_empty(kind, ...) acp_empty_##kind(__VA_ARGS__)
#define acp_end(kind, ...) acp_end_##kind(__VA_ARGS__)
#define acp_erase(kind, ...) acp_erase_##kind(__VA_ARGS__)
#define acp_erase_range(kind, ...) acp_erase_range_##kind(__VA_ARGS__)
#define acp_find(kind, ...) acp_find_##kind(__VA_ARGS__)
#define acp_increment(kind, ...) acp_increment_##kind(__VA_ARGS__)
#define acp_insert(kind, ...) acp_insert_##kind(__VA_ARGS__)
#define acp_insert_range(kind, ...) acp_insert_range_##kind(__VA_ARGS__)
#define acp_merge(kind, ...) acp_merge_##kind(__VA_ARGS__)
#define acp_pop_back(kind, ...) acp_pop_back_##kind(__VA_ARGS__)
#define acp_pop_front(kind, ...) acp_pop_front_##kind(__VA_ARGS__)
#define acp_push_back(kind, ...) acp_push_back_##kind(__VA_ARGS__)
#define acp_push_front(kind, ...) acp_push_front_##kind(__VA_ARGS__)
#define acp_remove(kind, ...) acp_remove_##kind(__VA_ARGS__)
#define acp_reserve(kind, ...) acp_reserve_##kind(__VA_ARGS__)
#define acp_reverse(kind, ...) acp_reverse_##kind(__VA_ARGS__)
#define acp_size(kind, ...) acp_size_##kind(__VA_ARGS__)
#define acp_sort(kind, ...) acp_sort_##kind(__VA_ARGS__)
#define acp_splice(kind, ...) acp_splice_##kind(__VA_ARGS__)
#define acp_swap(kind, ...) acp_swap_##kind(__VA_ARGS__)
#define acp_unique(kind, ...) acp_unique_##kind(__VA_ARGS__)

/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
