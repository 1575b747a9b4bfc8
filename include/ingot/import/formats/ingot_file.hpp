#pragma once

#include <ingot/import/formats/side_files.hpp>
#include <ingot/weights/directory.hpp>

namespace ingot::inline INGOT_ABI::import {

/// Checks every byte of a `.ingot` file against its checksum, and returns its directory.
inline Result<Directory> verify_ingot(const Blob& file) {
  const Bytes data = ingot_data(file.bytes());
  if (data.empty()) return fail("not a .ingot file, or cut short or damaged in its header");
  INGOT_TRY(Directory directory, parse_directory(data));
  Checksum checksum;
  checksum.add(file.bytes().first(file.size() - Checksum::size));
  if (checksum.value() != read_as<std::uint64_t>(data.last(Checksum::size).data())) {
    return fail("the file is damaged: its checksum does not match its contents");
  }
  return directory;
}

/// A `.ingot` file, with its tensors unpacked.
inline Result<Checkpoint> read_ingot(const Input& input) {
  Checkpoint checkpoint("ingot");
  INGOT_TRY(checkpoint.directory, verify_ingot(input.bytes));
  const size_t data_begin = input.bytes.offset_of(as_text(ingot_data(input.bytes.bytes())));
  for (Descriptor descriptor : checkpoint.directory->tensors) {
    descriptor.offset += data_begin;
    const auto elements = [descriptor, file = input.bytes] {
      Values values(descriptor.shape.size());
      unpack(descriptor, file.bytes().data() + descriptor.offset, values);
      return Blob::holding(std::move(values));
    };
    const LazyTensor tensor{descriptor.shape, DataType::f32, elements, descriptor, name_of(descriptor.precision)};
    INGOT_CHECK(checkpoint.add(descriptor.name, tensor));
  }
  for (const Asset& asset : checkpoint.directory->assets) {
    INGOT_TRY(checkpoint.files[std::string(asset.name)], input.bytes.slice(data_begin + asset.offset, asset.size));
  }
  checkpoint.original.bytes = input.bytes;
  return checkpoint;
}

}  // namespace ingot::inline INGOT_ABI::import
