#pragma once

#include <functional>

#include "stress/plan/plan.h"

namespace allot::stress {

// Takes workers, phases and actions out of a plan for as long as it still `fails`.
Plan shrink(Plan plan, const std::function<bool(const Plan&)>& fails);

}  // namespace allot::stress
