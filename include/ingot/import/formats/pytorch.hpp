#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <ingot/import/encodings.hpp>
#include <ingot/import/formats/archive.hpp>
#include <ingot/import/formats/pickle.hpp>
#include <ingot/import/formats/side_files.hpp>

namespace ingot::inline INGOT_ABI::import {

inline bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4"); }

/// The format before PyTorch 1.6 begins with the pickle of a magic number.
inline bool is_old_pytorch(std::string_view bytes) {
  return bytes.starts_with('\x80') &&
         bytes.substr(0, 32).find("\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19") != std::string_view::npos;
}

namespace detail {

/// Finds the tensors in an unpickled checkpoint, and names each by the keys that lead to it.
class TensorFinder {
 public:
  using Found = std::vector<std::pair<std::string, const PickleValue*>>;
  static constexpr size_t max_visits = 2'000'000;

  /// Each is the call that would rebuild a tensor.
  static Result<Found> find(const PickleValue& root) {
    TensorFinder finder;
    INGOT_CHECK(finder.visit(root, ""));
    return std::move(finder.found_);
  }

  /// Sees through parameters and subclasses to the arguments of a `_rebuild_tensor`; null for anything else.
  static const PickleValue* tensor_arguments(const PickleValue& value) {
    const PickleValue* call = &value;
    if (call->kind != Kind::call) return nullptr;
    if ((*call)[0][1].text.starts_with("_rebuild_parameter")) call = &(*call)[1][0];
    const bool subclass = (*call)[0].names("torch._tensor", "_rebuild_from_type_v2");
    const PickleValue& function = subclass ? (*call)[1][0] : (*call)[0];
    if (function[0].text != "torch._utils" || !function[1].text.starts_with("_rebuild_")) return nullptr;
    return subclass ? &(*call)[1][2] : &(*call)[1];
  }

 private:
  using Kind = PickleValue::Kind;

  Result<> visit(const PickleValue& value, const std::string& name) {
    if (++visits_ > max_visits || path_.size() > max_nesting || found_.size() > Checkpoint::max_tensors) {
      return fail("the pickle is nested over ", max_nesting, " deep, or has too many values");
    }
    if (const PickleValue* arguments = tensor_arguments(value)) {
      found_.emplace_back(name.empty() ? "tensor" : name, arguments);
    } else if (!value.items.empty() && std::ranges::find(path_, &value) == path_.end()) {
      path_.push_back(&value);
      INGOT_CHECK(visit_items(value, name));
      path_.pop_back();
    }
    return {};
  }

  Result<> visit_items(const PickleValue& value, const std::string& name) {
    const auto below = [&](const PickleValue& key) {
      const std::string text = key.kind == Kind::integer ? join(key.integer) : join(key.text.substr(0, longest));
      return join(name, name.empty() ? "" : ".", text).substr(0, longest);
    };
    for (size_t i = 0; value.kind == Kind::dictionary && i < value.items.size(); i += 2) {
      INGOT_CHECK(visit(value[i + 1], below(value[i])));
    }
    for (size_t i = 0; value.kind == Kind::sequence && i < value.items.size(); ++i) {
      INGOT_CHECK(visit(value[i], below({.kind = Kind::integer, .integer = static_cast<std::int64_t>(i)})));
    }
    if (value.kind == Kind::call && value[0].names("collections", "OrderedDict")) {  // Python 2 passed it pairs.
      for (const PickleValue* pair : value[1][0].items) INGOT_CHECK(visit((*pair)[1], below((*pair)[0])));
    }
    return {};
  }

  static constexpr size_t longest = Checkpoint::max_name_size + 1;

  Found found_;
  std::vector<const PickleValue*> path_;
  size_t visits_ = 0;
};

inline Result<std::uint64_t> pickled_count(const PickleValue& value) {
  if (value.kind != PickleValue::Kind::integer || value.integer < 0) return fail("a size or stride is no whole number");
  return static_cast<std::uint64_t>(value.integer);
}

inline Result<std::vector<std::uint64_t>> pickled_counts(const PickleValue& tuple) {
  if (tuple.kind != PickleValue::Kind::sequence) return fail("its shape or strides are not a tuple");
  std::vector<std::uint64_t> counts;
  for (const PickleValue* item : tuple.items) {
    INGOT_TRY(counts.emplace_back(), pickled_count(*item));
  }
  return counts;
}

/// A storage's id is ("storage", type, key, device, count).
inline Result<Encoding> storage_encoding(const PickleValue& id) {
  if (id[1][1].text == "UntypedStorage") return Encoding{DataType::u8};
  return encoding_named(&EncodingNames::torch_storage, id[1][1].text);
}

/// The arguments are (storage, offset, shape, strides, requires_grad, hooks), and then perhaps the type.
inline Result<LazyTensor> rebuild_tensor(const PickleValue& arguments, const NamedBlobs& storages) {
  const PickleValue& id = arguments[0][0];
  if (arguments[0].kind != PickleValue::Kind::persistent || id[5].kind == PickleValue::Kind::sequence) {
    return fail("it is sparse, without data, or otherwise not a plain tensor");
  }
  INGOT_TRY(Encoding encoding, storage_encoding(id));
  if (arguments[6].kind == PickleValue::Kind::global) {
    INGOT_TRY(encoding, encoding_named(&EncodingNames::dtype, arguments[6][1].text));
  }
  const auto storage = storages.find(id[2].text);
  if (storage == storages.end()) return fail("its storage ", quote(id[2].text), " is missing");
  INGOT_TRY(const LazyTensor base,
            tensor_of({storage->second.size() / size_of(encoding.type)}, encoding, storage->second));
  INGOT_TRY(const std::uint64_t offset, pickled_count(arguments[1]));
  INGOT_TRY(const auto extents, pickled_counts(arguments[2]));
  INGOT_TRY(const auto steps, pickled_counts(arguments[3]));
  INGOT_TRY(const Shape shape, make_shape(extents));
  if (steps.size() != shape.rank) return fail("it has ", shape.rank, " axes but ", steps.size(), " strides");
  Strides strides{};
  std::ranges::copy(steps, strides.begin());
  return strided(base, offset, shape, strides);
}

/// A training checkpoint keeps the network under one key, beside its optimizer.
inline Result<TensorFinder::Found> find_network(const PickleValue& root, Checkpoint& checkpoint) {
  for (const std::string_view key : {"state_dict", "model_state_dict", "model_state", "model"}) {
    if (root.at(key).kind != PickleValue::Kind::dictionary) continue;
    INGOT_TRY(TensorFinder::Found found, TensorFinder::find(root.at(key)));
    if (found.empty()) continue;
    checkpoint.notes.push_back(join("took the tensors under '", key, "', and left the rest of the file"));
    return found;
  }
  return TensorFinder::find(root);
}

inline Result<Checkpoint> pytorch_checkpoint(const PickleValue& root, const NamedBlobs& storages) {
  Checkpoint checkpoint("pytorch");
  INGOT_TRY(const TensorFinder::Found found, find_network(root, checkpoint));
  if (found.empty()) return fail("it holds no tensors by name; save model.state_dict(), not the model itself");
  // Strides of 0 and shared storages would let a tiny file claim any size.
  std::uint64_t stored = 0;
  for (const auto& [key, storage] : storages) stored += storage.size();
  std::uint64_t room = most_made_from(stored);
  for (const auto& [name, arguments] : found) {
    const Result<LazyTensor> tensor = rebuild_tensor(*arguments, storages);
    INGOT_CHECK(checkpoint.add(name, tensor));
    const size_t size = Encoding{tensor->type}.size_for(tensor->shape);
    if (size > room) return fail("tensor ", quote(name), ": it repeats its data to many times the size of the file");
    room -= size;
  }
  return checkpoint;
}

inline Result<Checkpoint> read_pytorch_zip(const Blob& file) {
  INGOT_TRY(const NamedBlobs members, ArchiveReader::read(file));
  NamedBlobs parts;
  NamedBlobs storages;
  for (const auto& [path, blob] : members) {
    const std::string name = path.substr(path.find('/') + 1);  // The top folder may have any name.
    if (name.starts_with("data/")) storages[name.substr(name.find('/') + 1)] = blob;
    parts[name] = blob;
  }
  if (parts.contains("constants.pkl")) return fail("this is TorchScript; save the model's state_dict() instead");
  if (!parts.contains("data.pkl")) return fail("a zip file without data.pkl: not a PyTorch checkpoint, or cut short");
  if (parts["byteorder"].text() == "big") return fail("big-endian checkpoints are not supported");
  Unpickler unpickler(parts["data.pkl"].text());
  INGOT_TRY(const PickleValue* root, unpickler.load());
  return pytorch_checkpoint(*root, storages);
}

/// Five pickles: magic, version, machine, the object and its storages' keys. Then each storage, after its count.
inline Result<Checkpoint> read_old_pytorch(const Blob& file) {
  Unpickler unpickler(file.text());
  std::array<const PickleValue*, 5> pickles{};
  for (const PickleValue*& pickle : pickles) {
    INGOT_TRY(pickle, unpickler.load());
  }
  if (pickles[2]->at("little_endian").integer == 0) return fail("big-endian checkpoints are not supported");
  std::map<std::string_view, const PickleValue*> ids;
  for (const PickleValue* id : unpickler.persistent_ids()) ids.emplace((*id)[2].text, id);

  NamedBlobs storages;
  ByteReader reader(unpickler.rest());
  for (const PickleValue* key : pickles[4]->items) {
    if (!ids.contains(key->text)) return fail("the storage ", quote(key->text), " belongs to no tensor");
    INGOT_TRY(const Encoding encoding, storage_encoding(*ids[key->text]));
    const auto count = std::min<std::uint64_t>(reader.read<std::uint64_t>(), file.size());
    const std::string_view data = reader.take(count * size_of(encoding.type));
    if (reader.overran()) return fail("the file is cut short in its tensors");
    INGOT_TRY(storages[std::string(key->text)], file.slice(file.offset_of(data), data.size()));
  }
  return pytorch_checkpoint(*pickles[3], storages);
}

}  // namespace detail

/// What `torch.save` wrote, with or without zip. Nothing in it is run.
inline Result<Checkpoint> read_pytorch(const Input& input) {
  return is_old_pytorch(input.bytes.text()) ? detail::read_old_pytorch(input.bytes)
                                            : detail::read_pytorch_zip(input.bytes);
}

}  // namespace ingot::inline INGOT_ABI::import
