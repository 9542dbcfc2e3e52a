"""The constructs from Python. docs/constructs.md says how to build and install the package."""

from cdktf import App, TerraformOutput, TerraformVariable
from lettaform import Agent, Content, FleetStack, MemoryBlock, Owner, SharedBlock

app = App()
fleet = FleetStack(app, "library")
model = TerraformVariable(fleet, "model", default="openai/gpt-4.1")

hours = SharedBlock(
    fleet,
    "hours",
    description="When the library is open",
    owner=Owner.CODE,
    content=Content.from_text("Monday to Saturday, 9:00 to 18:00."),
)

librarian = Agent(
    fleet,
    "librarian",
    model=model.string_value,
    system_prompt=Content.from_text("You recommend books, and remember what each reader liked."),
    memory={"readers": MemoryBlock(description="What readers liked", owner=Owner.AGENT)},
    shared_blocks=[hours],
)

TerraformOutput(fleet, "librarian_id", value=librarian.id)

app.synth()
