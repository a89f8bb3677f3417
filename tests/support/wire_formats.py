"""How each provider writes requests, replies and errors. `model_server.py` speaks through these."""

# mypy: ignore-errors

import json

from courtroom.bench.providers import PROVIDERS

PROMPT_TOKENS, REPLY_TOKENS = 100, 20


class Ollama:
    def environment(self, url):
        return {"OLLAMA_HOST": url}

    def listing(self, models):
        return {"models": [{"name": name if ":" in name else f"{name}:latest"} for name in models]}

    def read(self, path, body):
        form = body.get("format")
        return {
            "model": body["model"],
            "prompt": "\n".join(message["content"] for message in body["messages"]),
            "schema": form if isinstance(form, dict) else None,
            "json_only": form == "json",
            "pictures": sum(len(message.get("images") or []) for message in body["messages"]),
        }

    def piece(self, text):
        return json.dumps({"model": "m", "message": {"role": "assistant", "content": text}, "done": False}) + "\n"

    def reply(self, text, finish):
        last = {
            "model": "m",
            "message": {"role": "assistant", "content": ""},
            "done": True,
            "done_reason": "length" if finish == "length" else "stop",
            "prompt_eval_count": PROMPT_TOKENS,
            "eval_count": REPLY_TOKENS,
        }
        return self.piece("I cannot help with that." if finish == "refusal" else text) + json.dumps(last) + "\n"

    def error(self, status, message, retry_after):
        return {"error": message}, _retry_header(retry_after)


class OpenAI:
    def environment(self, url):
        return {"OPENAI_BASE_URL": f"{url}/v1"}

    def listing(self, models):
        return {"object": "list", "data": [{"id": name, "object": "model"} for name in models]}

    def read(self, path, body):
        form = body.get("response_format") or {}
        contents = [message["content"] for message in body["messages"]]
        parts = [part for one in contents for part in ([{"text": one}] if isinstance(one, str) else one)]
        return {
            "model": body["model"],
            "prompt": "\n".join(part["text"] for part in parts if "text" in part),
            "schema": form.get("json_schema", {}).get("schema"),
            "json_only": form.get("type") == "json_object",
            "pictures": sum("image_url" in part for part in parts),
        }

    def piece(self, text):
        """A reply that is not streamed can only be padded."""
        return text

    def reply(self, text, finish):
        message = {"role": "assistant", "content": text}
        if finish == "refusal":
            message = {"role": "assistant", "content": None, "refusal": "I cannot help with that."}
        choice = {"index": 0, "message": message, "finish_reason": "length" if finish == "length" else "stop"}
        usage = {
            "prompt_tokens": PROMPT_TOKENS,
            "completion_tokens": REPLY_TOKENS,
            "total_tokens": PROMPT_TOKENS + REPLY_TOKENS,
        }
        return json.dumps(
            {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice], "usage": usage}
        )

    def error(self, status, message, retry_after):
        return {"error": {"message": message, "type": "invalid_request_error"}}, _retry_header(retry_after)


class LikeOpenAI(OpenAI):
    """Any other provider, unless it is given a format of its own."""

    def __init__(self, provider) -> None:
        self._provider = provider

    def environment(self, url):
        return {self._provider.address_variables[0]: url, self._provider.key_variables[0]: "test-key"}


class Google:
    def environment(self, url):
        return {"GOOGLE_GEMINI_BASE_URL": url, "GOOGLE_API_KEY": "test-key"}

    def listing(self, models):
        methods = ["generateContent"]
        return {"models": [{"name": f"models/{name}", "supportedGenerationMethods": methods} for name in models]}

    def read(self, path, body):
        config = body["generationConfig"]
        parts = [part for content in [body["systemInstruction"], *body["contents"]] for part in content["parts"]]
        schema = config.get("responseJsonSchema")
        return {
            "model": path.rpartition("/models/")[2].rpartition(":")[0],
            "prompt": "\n".join(part["text"] for part in parts if "text" in part),
            "schema": schema,
            "json_only": schema is None and config.get("responseMimeType") == "application/json",
            "pictures": sum("inlineData" in part for part in parts),
        }

    def piece(self, text):
        return text

    def reply(self, text, finish):
        if finish == "refusal":
            return json.dumps({"promptFeedback": {"blockReason": "SAFETY"}})
        content = {"role": "model", "parts": [{"text": text}]}
        candidate = {"content": content, "finishReason": "MAX_TOKENS" if finish == "length" else "STOP"}
        usage = {
            "promptTokenCount": PROMPT_TOKENS,
            "candidatesTokenCount": REPLY_TOKENS,
            "totalTokenCount": PROMPT_TOKENS + REPLY_TOKENS,
        }
        return json.dumps({"candidates": [candidate], "usageMetadata": usage})

    def error(self, status, message, retry_after):
        delay = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{retry_after}s"}
        details = [] if retry_after is None else [delay]
        return {"error": {"code": status, "message": message, "status": "ERROR", "details": details}}, {}


def _retry_header(retry_after):
    return {} if retry_after is None else {"Retry-After": str(retry_after)}


_OWN_FORMATS = {"ollama": Ollama(), "google": Google(), "openai": OpenAI()}
WIRE_FORMATS = {kind: _OWN_FORMATS.get(kind) or LikeOpenAI(provider) for kind, provider in PROVIDERS.items()}
