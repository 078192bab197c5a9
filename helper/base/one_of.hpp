// A value that is of one of several types.
//
// std::variant does the same job, but generates code that grows with the square of the number of types. With the
// thirty kinds of failure and of note, that doubled the time to compile the helper, and gave object files that MinGW's
// assembler refused.
#pragma once

#include <any>
#include <type_traits>
#include <utility>

namespace cuda_pathfinder::core {

template <class... Alternatives> class OneOf {
public:
  template <class Type, class = std::enable_if_t<(std::is_same_v<Type, Alternatives> || ...)>>
  OneOf(Type value) : value_(std::move(value)) {}

  /// Null if the value is of another type.
  template <class Type> [[nodiscard]] const Type* get_if() const { return std::any_cast<Type>(&value_); }
  template <class Type> [[nodiscard]] bool is() const { return get_if<Type>() != nullptr; }

  /// Calls `visitor` with the value. This compiles only if the visitor accepts every alternative.
  template <class Visitor> void visit(Visitor visitor) const { (visit_if<Alternatives>(visitor), ...); }

private:
  template <class Type, class Visitor> void visit_if(Visitor& visitor) const {
    if (const Type* value = get_if<Type>()) {
      visitor(*value);
    }
  }

  std::any value_;
};

} // namespace cuda_pathfinder::core
