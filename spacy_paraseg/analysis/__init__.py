"""Why did a model break there, and what has it learned?"""
