#pragma once

#include <concepts>
#include <span>

#include <ingot/layers/context.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

/// `torch.nn.Embedding`: `Count` rows of `Channels`. They are read where the file has them, in its data type,
/// and even if they are packed for a `Linear` that is tied to them.
template <size_t Count, size_t Channels>
class Embedding {
 public:
  INGOT_REFUSE_WRONG_SHAPE(Embedding, "weight", Shape{Count, Channels});
  template <class At>
  Embedding(const Weights& weights, At place) : rows_(weights.elements<Count, Channels>(inside<"weight">(place))) {}

  /// One frame for each id.
  template <std::integral Id, size_t Size>
  Frames<Channels> operator()(std::span<Id, Size> ids, Context context) const noexcept {
    const Frames<Channels> y = context.frames<Channels>(ids.size());
    for (size_t index = 0; index < ids.size() && !context.dry; ++index) read(static_cast<size_t>(ids[index]), y[index]);
    return y;
  }

  /// Copies the row of one id, which must be below `Count`.
  void read(size_t id, View<float, Channels> row) const noexcept {
    INGOT_ASSERT(id < Count, "an id lies outside its Embedding");
    if (rows_.packed)
      return detail::unpack_row<Precision::f32>({Precision::f32, Count, Channels}, id, rows_.bytes, row.flat());
    convert(rows_.type, rows_.bytes + id * Channels * size_of(rows_.type), row.flat());
  }

 private:
  Weights::Elements rows_;
};

}  // namespace ingot::inline INGOT_ABI
