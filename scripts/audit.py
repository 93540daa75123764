"""Write the audit: every verdict, as a table and as a page."""

from llm_decay.audit.report import write_audit
from llm_decay.core.script import run_script

if __name__ == "__main__":
    run_script(write_audit)
