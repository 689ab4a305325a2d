#include "compiler/schema/derivation_order.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t longest_chain = 32;

class DerivationOrder {
 public:
  DerivationOrder(Schema& schema, const std::function<void(SchemaError)>& on_error)
      : schema_(schema), on_error_(on_error) {
    for (Type& table : schema.types) {
      for (Derivation& each : table.derivations) steps_.emplace(each.field, Step{&table, &each});
    }
  }

  // Tells whether there is an order.
  bool find() {
    for (Type& table : schema_.types) {
      for (const Derivation& each : table.derivations) {
        if (!visit(steps_.at(each.field))) return false;
      }
    }
    for (Type& table : schema_.types)
      std::ranges::stable_sort(table.derivations, {},
                               [&](const Derivation& each) { return steps_.at(each.field).rank; });
    return true;
  }

 private:
  struct Step {
    const Type* table;
    Derivation* derivation;
    std::size_t rank = 0;  // The length of the longest chain that ends here, once that is known.
  };

  bool refuse(const Step& step, const std::string& problem) const {
    const std::string& name = step.derivation->field->name;
    on_error_({step.table->name, name, "derive",
               formatted("{}.{} {}", step.table->name, name, problem), "", true});
    return false;
  }

  bool visit(Step& step) {
    if (step.rank > 0) return true;
    if (const auto start = std::ranges::find(chain_, &step); start != chain_.end()) {
      std::vector<std::string> names;
      for (const Step* each : std::span(start + 1, chain_.end()))
        names.push_back(each->derivation->field->name);
      return refuse(step, names.empty()
                              ? "is derived from itself"
                              : "is derived from itself, through " + joined(names, " and "));
    }
    chain_.push_back(&step);
    std::size_t rank = chain_.size() > longest_chain ? chain_.size() : 1;
    std::set<std::string> followed;
    if (rank == 1 && !visit_inputs(step.derivation->formula, *step.derivation, rank, followed))
      return false;
    if (rank > longest_chain)
      return refuse(step, formatted("is in a chain of more than {} derived fields", longest_chain));
    chain_.pop_back();
    step.rank = rank;
    auto& passes = schema_.derivation_passes;
    passes.resize(std::max(passes.size(), step.derivation->pass + 1));
    passes[step.derivation->pass].merge(followed);
    return true;
  }

  bool visit_inputs(const Expression& part, Derivation& reader, std::size_t& rank,
                    std::set<std::string>& followed) {
    if (part.form == Expression::Form::follow) followed.insert(part.text);
    if (const auto input = steps_.find(part.field); input != steps_.end()) {
      if (!visit(input->second)) return false;
      rank = std::max(rank, input->second.rank + 1);
      reader.pass = std::max(reader.pass,
                             input->second.derivation->pass + (follows_a_reference(part) ? 1 : 0));
    }
    return std::ranges::all_of(part.operands, [&](const Expression& operand) {
      return visit_inputs(operand, reader, rank, followed);
    });
  }

  Schema& schema_;
  const std::function<void(SchemaError)>& on_error_;
  std::map<const Field*, Step> steps_;
  std::vector<const Step*> chain_;  // The steps that are being visited.
};

}  // namespace

void order_derivations(Schema& schema, const std::function<void(SchemaError)>& on_error) {
  if (!DerivationOrder(schema, on_error).find()) schema.derivation_passes.clear();
}

}  // namespace rulepack::compiler
