// A resource catalogue: what one tile yields.
//
//   example-resources PACK RESOURCE QUALITY QUANTITY
#include <rulepack/rulepack.h>

#include <cstdlib>
#include <iostream>

#include "resources_generated.h"

namespace {

int fail(const std::string& message) {
  std::cerr << message << '\n';
  return 1;
}

bool allows(const flatbuffers::Vector<std::uint8_t>& range, long number) {
  return range.size() == 2 && number >= range.Get(0) && number <= range.Get(1);
}

}  // namespace

int main(int count, char** argv) {
  const char* const* arguments = argv;  // LookupByKey needs its text const.
  if (count != 5) return fail("usage: example-resources PACK RESOURCE QUALITY QUANTITY");
  const auto pack = rulepack::Pack::open(arguments[1]);
  const auto rules = pack ? pack->rules<resources::Ruleset>() : pack.error();
  if (!rules) return fail(rules.error().message);

  const resources::Resource* resource = rules->resources()->LookupByKey(arguments[2]);
  const resources::Quality* quality = rules->quality_scale()->LookupByKey(arguments[3]);
  const long quantity = std::strtol(arguments[4], nullptr, 10);
  if (!resource || !resource->yields())
    return fail("there is no such resource, or it yields nothing");
  if (!quality || !allows(*resource->quality_range(), std::strtol(arguments[3], nullptr, 10)) ||
      !allows(*resource->quantity_range(), quantity)) {
    return fail("it never comes in that quality or quantity");
  }

  const double factor = quality->multiplier() * static_cast<double>(quantity);
  const resources::Yields& yields = *resource->yields();
  // More of a luxury is more to trade, and nothing else.
  const double other =
      resource->category() == resources::Category::luxury ? quality->multiplier() : factor;
  std::cout << resource->name()->str() << ": " << yields.food() * other << " food, "
            << yields.production() * other << " production, " << yields.trade() * factor
            << " trade, " << yields.culture() * other << " culture\n";
}
