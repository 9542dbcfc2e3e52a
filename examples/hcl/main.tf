# Run `lettaform provider install` once, then `tofu init` and `tofu apply`.
terraform {
  required_providers {
    letta = { source = "lettaform.invalid/lettaform/letta", version = "1.0.0" }
  }
}

# The target comes from LETTA_BASE_URL or LETTA_API_KEY. With neither, it is the embedded runtime.
provider "letta" {
  stack = var.stack
}

variable "stack" {
  default = "hotels"
}

variable "model" {
  default = "openai/gpt-4.1"
}

variable "hotels" {
  type    = set(string)
  default = ["lisbon", "porto"]
}

resource "letta_block" "rules" {
  name        = "rules"
  description = "The house rules"
  owner       = "code"
  content     = { text = "Check-in is from 15:00. Dogs are welcome." }
}

resource "letta_agent" "concierge" {
  for_each = var.hotels

  name          = "concierge-${each.key}"
  model         = var.model
  system_prompt = { file = "prompts/concierge.md" }
  shared_blocks = [letta_block.rules.reference]

  memory = {
    # The agent owns this text: it is seeded once, is never drift, and is not kept in the state.
    guests = { owner = "agent", description = "What each guest prefers", content = { text = "No guests yet." } }
  }
}

output "agent_ids" {
  value = { for hotel, agent in letta_agent.concierge : hotel => agent.id }
}
