"""Runs browser-use against tokens.ts's endpoint, with its defaults except that nothing leaves this machine."""

import asyncio
import os
import shutil
import sys

# These are read on import.
os.environ.update(
    ANONYMIZED_TELEMETRY="false",
    BROWSER_USE_CLOUD_SYNC="false",
    BROWSER_USE_VERSION_CHECK="false",
    BROWSER_USE_LOGGING_LEVEL="result",
)

from browser_use import Agent, Browser, ChatOpenAI


async def main(base_url: str, url: str, goal: str) -> None:
    browser = Browser(
        executable_path=os.environ.get("CHROME_PATH") or shutil.which("chromium"),
        headless=True,
        # Chromium refuses its sandbox to root.
        chromium_sandbox=os.geteuid() != 0,
        enable_default_extensions=False,
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    )
    llm = ChatOpenAI(model="gpt-4.1", base_url=base_url, api_key="none")
    agent = Agent(task=goal, llm=llm, browser=browser, initial_actions=[{"navigate": {"url": url}}], use_judge=False)
    await agent.run()


asyncio.run(main(*sys.argv[1:]))
