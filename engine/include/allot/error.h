#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace allot {

enum class ErrorCode : std::uint8_t {
  invalid,    // The input can never be accepted as it is.
  not_found,  // It names a file, queue, node, label or application that does not exist.
  duplicate,  // Its name or id is taken.
  denied,     // An access list or a mapping rule forbids it.
  limit,      // A count of applications or queues is at its limit. It may be accepted later.
  not_ready,  // The queue is stopped, or the application's master does not run yet.
  busy,       // Back-pressure: drain the stream, then call again.
};

// A call that returns an error has changed nothing.
struct Error {
  ErrorCode code = ErrorCode::invalid;
  std::string message;
};

// Success, or an error.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)) {}

  [[nodiscard]] bool ok() const { return !error_.has_value(); }
  explicit operator bool() const { return ok(); }
  [[nodiscard]] const Error& error() const { return error_.value(); }

 private:
  std::optional<Error> error_;
};

// A value, or an error.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : held_(std::move(value)) {}
  Result(Error error) : held_(std::move(error)) {}

  [[nodiscard]] bool ok() const { return held_.index() == 0; }
  explicit operator bool() const { return ok(); }
  [[nodiscard]] const Error& error() const { return std::get<1>(held_); }
  [[nodiscard]] Status status() const { return ok() ? Status() : Status(error()); }

  T& operator*() & { return std::get<0>(held_); }
  const T& operator*() const& { return std::get<0>(held_); }
  T operator*() && { return std::get<0>(std::move(held_)); }
  T* operator->() { return &std::get<0>(held_); }
  const T* operator->() const { return &std::get<0>(held_); }

 private:
  std::variant<T, Error> held_;
};

}  // namespace allot
