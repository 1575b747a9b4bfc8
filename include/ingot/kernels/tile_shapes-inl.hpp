// How many rows and panels a matmul's tile has on this target.

inline constexpr size_t vectors_per_panel = panel_width / lanes;
inline constexpr size_t max_tile_panels = 3;

/// Whether tiles can use Winograd's inner product; see pair_products.hpp.
template <Precision P>
inline constexpr bool pairs_steps = P == Precision::int16 && may_have_spare_adders(this_target);

/// Where each activation needs work of its own, a tile is wide to share that, and has no registers left for weights.
template <Precision P>
inline constexpr bool reloads_weights = P == Precision::int8 && dot_int8_moves_signs;

template <Precision P>
constexpr size_t rows_that_fit(size_t panels) {
  const size_t vectors = panels * vectors_per_panel;
  constexpr size_t product = P == Precision::f32 || has_byte_dot ? 0 : 1;
  size_t of_a_step = vectors + 1 + (P == Precision::int4 ? 2 + 2 * product : product);
  if (pairs_steps<P>) of_a_step = 2 * vectors + 4;
  if (reloads_weights<P>) of_a_step = 4;
  const size_t of_a_row = vectors + (P == Precision::int4 ? 2 : 1) * registers_of_a_factor;
  return (registers - std::min(registers, of_a_step)) / of_a_row;
}

/// The tile that covers most of a product. More than 8 rows run out of address registers.
template <Precision P>
inline constexpr size_t usual_tile_panels = reloads_weights<P>     ? 4 / vectors_per_panel
                                            : lanes == panel_width ? max_tile_panels
                                                                   : 1;
template <Precision P>
inline constexpr size_t max_tile_rows = std::clamp<size_t>(rows_that_fit<P>(usual_tile_panels<P>), 1, 8);

/// The width of the tiles for a product of this many rows.
template <Precision P>
constexpr size_t tile_panels(size_t rows) {
  if (rows > max_tile_rows<P>) return usual_tile_panels<P>;
  // A low tile needs width, or each multiply-add waits for the one before. But byte weights come from memory, and a
  // single tile waits least for them if what it fetches ahead stays in the first-level cache.
  size_t panels = !takes_bytes(P) ? max_tile_panels : P == Precision::int8 ? 1 : 2;
  while (panels > 1 && rows > rows_that_fit<P>(panels)) --panels;
  return panels;
}
