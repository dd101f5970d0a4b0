/// The name and the fields of a shape or a pattern, as a scene spells them.
#pragma once

#include <heartloop/world/texture.h>

#include <optional>
#include <string_view>

namespace heartloop::world {

/// A number that must be above 0.
struct Positive {
  float* number;
};

/// Its type says what a scene may give. What a scene leaves out keeps its value.
struct Field {
  using Place = std::variant<float*,                 // A length: 0 or more.
                             std::optional<float>*,  // The same, where the default depends on other fields.
                             Positive,
                             Vec3*,  // Three numbers, or one for all.
                             bool*,
                             Texture*>;  // A colour or a pattern. These may also be given in order, without names.

  /// Of the value that it holds now. A texture's is only of its mean colour.
  [[nodiscard]] std::uint64_t fingerprint() const;

  std::string_view name;
  Place place;
};

/// It points into the shape or the pattern. Without a name, it takes more than fields to make one.
struct Form {
  std::string_view name = {};
  std::vector<Field> fields = {};
};

}  // namespace heartloop::world
