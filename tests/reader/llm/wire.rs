//! Requests, replies and errors, in the shapes that the two APIs document.

use casewright::llm::wire::*;
use casewright::llm::{Prompt, Speaker};
use serde_json::{Value, json};

const SECRET: &str = "sk-test-0123456789abcdef";

fn address(typed: &str) -> Address {
    typed.to_owned().try_into().unwrap()
}

fn service(api: Api, typed: &str) -> Service {
    Service { api, address: address(typed), model: "m".into(), reply_limit: None }
}

fn key(typed: &str) -> Key {
    Key::new(&address(typed), &format!(" {SECRET}\n")).unwrap().unwrap()
}

fn chat(service: &Service, key: Option<&Key>) -> (Request, Value) {
    let request = service.chat(key, &Prompt { system: "S".into(), messages: vec![(Speaker::User, "U".into())] });
    let body = serde_json::from_str(request.body.as_ref().unwrap()).unwrap();
    (request, body)
}

fn events(all: &[Value]) -> String {
    all.iter()
        .map(|event| format!("event: {}\r\ndata: {event}\r\n\r\n", event["type"].as_str().unwrap_or("message")))
        .collect()
}

/// The same however the body is cut up.
fn received(api: Api, body: &str) -> (Result<String, Cause>, Usage) {
    let results = [1, 7, body.len().max(1)].map(|size| {
        let mut reply = Reply::new(api);
        let result = body.as_bytes().chunks(size).try_for_each(|part| reply.feed(part)).and_then(|()| reply.finish());
        (result.map_err(|failure| failure.cause), reply.usage)
    });
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
    results[0].clone()
}

fn anthropic(stop: &str) -> Vec<Value> {
    let usage = json!({"input_tokens": 10, "cache_creation_input_tokens": 200, "cache_read_input_tokens": 3000, "output_tokens": 1});
    vec![
        json!({"type": "message_start", "message": {"content": [], "stop_reason": null, "usage": usage}}),
        json!({"type": "ping"}),
        json!({"type": "content_block_delta", "index": 0, "delta": {"type": "thinking_delta", "thinking": "hm"}}),
        json!({"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": ""}}),
        json!({"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": "Grü"}}),
        json!({"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": "ße"}}),
        json!({"type": "message_delta", "delta": {"stop_reason": stop, "stop_details": null}, "usage": {"input_tokens": null, "output_tokens": 42}}),
        json!({"type": "message_stop"}),
    ]
}

fn openai(finish: &str) -> Vec<Value> {
    vec![
        json!({"choices": [{"delta": {"role": "assistant", "content": null, "reasoning_content": "hm"}, "finish_reason": null}], "usage": null}),
        json!({"choices": [{"delta": {"content": "Grüße", "refusal": null}, "finish_reason": null}]}),
        json!({"choices": [{"delta": {}, "finish_reason": finish}]}),
        json!({"choices": [], "usage": {"prompt_tokens": 3210, "completion_tokens": 42, "prompt_tokens_details": {"cached_tokens": 3000}}}),
    ]
}

fn failure(status: u16, headers: &[(&str, &str)], body: Value) -> Failure {
    let header = |name: &str| headers.iter().find(|own| own.0 == name).map(|own| own.1.to_owned());
    Failure::of_response(
        status,
        header,
        |date| if date.ends_with("GMT") { 9000.0 } else { f64::NAN },
        body.to_string().as_bytes(),
    )
}

#[test]
fn addresses_are_taken_as_people_copy_them_and_must_be_encrypted_or_local() {
    for typed in ["localhost:11434", " HTTP://LocalHost:11434/ ", "http://localhost:11434/v1/chat/completions"] {
        assert_eq!(address(typed).to_string(), "http://localhost:11434/v1");
    }
    assert_eq!(address("llm.example/api/v1/").to_string(), "https://llm.example/api/v1");
    assert!(address("127.0.0.1:80").is_local() && !address("localhost.example").is_local());
    let refused = [
        "",
        "http://llm.example",
        "http://localhost.example",
        "http://localhost@llm.example",
        "http://localhost:1@llm.example",
        "ftp://localhost",
        "https://a.example/v1?key=1",
        "https://a.example\\b",
    ];
    for typed in refused {
        assert!(Address::try_from(typed.to_owned()).is_err(), "{typed}");
        assert!(serde_json::from_value::<Address>(json!(typed)).is_err());
    }
}

#[test]
fn an_anthropic_request_is_cached_and_sets_nothing_that_new_models_refuse() {
    let (request, body) = chat(&service(Api::Anthropic, "llm.example"), Some(&key("llm.example")));
    let cached = json!({"type": "ephemeral"});
    let expected = json!({"model": "m", "stream": true, "max_tokens": 32000, "cache_control": cached,
        "system": [{"type": "text", "text": "S", "cache_control": cached}], "messages": [{"role": "user", "content": "U"}]});
    assert_eq!((request.url.as_str(), body), ("https://llm.example/v1/messages", expected));
    let headers: Vec<String> = request.headers.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    let authorization = format!("authorization: Bearer {SECRET}");
    assert_eq!(
        headers,
        [
            "content-type: application/json",
            &authorization,
            "anthropic-version: 2026-10-21",
            "anthropic-dangerous-direct-browser-access: true"
        ]
    );
}

#[test]
fn an_openai_request_names_its_limit_as_the_service_needs() {
    let (request, body) = chat(&service(Api::OpenAi, "localhost:1234"), None);
    let expected = json!({"model": "m", "stream": true, "stream_options": {"include_usage": true},
        "messages": [{"role": "system", "content": "S"}, {"role": "user", "content": "U"}]});
    assert_eq!(
        (request.url.as_str(), request.headers.len(), body),
        ("http://localhost:1234/v1/chat/completions", 1, expected)
    );
    for (typed, name) in [("localhost:1234", "max_tokens"), ("api.openai.com", "max_completion_tokens")] {
        let body = chat(&Service { reply_limit: Some(9), ..service(Api::OpenAi, typed) }, None).1;
        assert_eq!((&body[name], body.as_object().unwrap().len()), (&json!(9), 5));
    }
}

#[test]
fn a_key_goes_only_to_its_address_and_into_no_message() {
    let own = key("llm.example");
    for other in ["other.example", "llm.example:8443", "llm.example/proxy/v1"] {
        let service = service(Api::OpenAi, other);
        assert!(
            [chat(&service, Some(&own)).0, service.models(Some(&own), None)].iter().all(|request| !format!(
                "{:?}",
                request.headers
            )
            .contains(SECRET))
        );
    }
    let told = failure(401, &[], json!({"error": {"message": format!("Wrong key: '{SECRET}' or sk-test-01****cdef")}}))
        .told(Some(&own));
    assert_eq!(told, "The service did not accept the key. (HTTP 401: “Wrong key: [key] or [key]”)");
    assert_eq!(own.removed_from(&format!("R1: @none {SECRET}")), "R1: @none [key]");
    assert!(Key::new(&address("llm.example"), "sk-…abc").is_err());
}

#[test]
fn streamed_and_whole_replies_give_their_text_and_counts() {
    let expected = (Ok("Grüße".to_owned()), Usage { input: 3210, cached: 3000, output: 42 });
    assert_eq!(received(Api::Anthropic, &events(&anthropic("end_turn"))), expected);
    assert_eq!(received(Api::OpenAi, &format!(": keep-alive\n\n{}data: [DONE]", events(&openai("stop")))), expected);
    let whole = json!({"choices": [{"message": {"content": "Grüße"}, "finish_reason": "stop"}], "usage": openai("")[3]["usage"]});
    assert_eq!(received(Api::OpenAi, &format!("{whole:#}\n")), expected);
    let whole = json!({"content": [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "Grüße"}], "stop_reason": "end_turn",
        "usage": {"input_tokens": 210, "cache_read_input_tokens": 3000, "output_tokens": 42}});
    assert_eq!(received(Api::Anthropic, &whole.to_string()), expected);
}

#[test]
fn only_a_reply_that_the_model_has_finished_is_used() {
    use Cause::*;
    let stops = [
        ("max_tokens", CutOff),
        ("refusal", Refusal),
        ("model_context_window_exceeded", TooLarge),
        ("tool_use", Unfinished),
        ("pause_turn", Unfinished),
        ("schema_enforcement_failed", Unfinished),
    ];
    for (stop, cause) in stops {
        assert_eq!(received(Api::Anthropic, &events(&anthropic(stop))).0, Err(cause));
    }
    for (finish, cause) in [("length", CutOff), ("content_filter", Refusal), ("tool_calls", Unfinished)] {
        assert_eq!(received(Api::OpenAi, &events(&openai(finish))).0, Err(cause));
    }
    let begun = events(&anthropic("end_turn")[..5]);
    let error = |kind: &str| events(&[json!({"type": "error", "error": {"type": kind, "message": "no"}})]);
    let bodies = [
        (Api::Anthropic, begun.clone(), Broken),
        (Api::Anthropic, format!("{begun}data: {{\"type\": \"conte"), Broken),
        (Api::Anthropic, begun.clone() + &error("overloaded_error"), Busy),
        (Api::Anthropic, begun + &error("invalid_request_error"), BadRequest),
        (Api::OpenAi, events(&openai("stop")[..2]), Broken),
        (Api::OpenAi, events(&openai("stop")[2..]), Empty),
        (Api::OpenAi, events(&[json!({"choices": [{"delta": {"refusal": "No."}, "finish_reason": "stop"}]})]), Refusal),
        (Api::OpenAi, "<!doctype html>\n<p>Log in\n".to_owned(), Garbled),
        (Api::OpenAi, events(&anthropic("end_turn")[1..3]), Garbled),
        (Api::OpenAi, String::new(), Garbled),
    ];
    for (api, body, cause) in bodies {
        assert_eq!(received(api, &body).0, Err(cause), "{body}");
    }
    let (mut reply, chunk) =
        (Reply::new(Api::OpenAi), events(&[json!({"choices": [{"delta": {"content": "x".repeat(100_000)}}]})]));
    assert_eq!((0..20).try_for_each(|_| reply.feed(chunk.as_bytes())).unwrap_err().cause, Endless);
}

#[test]
fn each_error_has_its_cause_and_only_passing_ones_are_tried_again() {
    use Cause::*;
    let plain = [
        (400, BadRequest, false),
        (401, Key, false),
        (402, Billing, false),
        (403, Permission, false),
        (404, NotFound, false),
        (408, Busy, true),
        (409, Busy, true),
        (413, TooLarge, false),
        (429, RateLimit, true),
        (500, Busy, true),
        (529, Busy, true),
    ];
    let coded = [
        (429, json!({"details": {"error_code": "workspace_spend_limit_reached"}}), Billing),
        (429, json!({"code": "insufficient_quota"}), Billing),
        (400, json!({"code": "context_length_exceeded"}), TooLarge),
        (400, json!({"code": 400, "type": "exceed_context_size_error"}), TooLarge),
    ];
    let all = plain.map(|(status, cause, again)| (status, json!("rate limit"), cause, again));
    for (status, error, cause, again) in
        all.into_iter().chain(coded.map(|(status, error, cause)| (status, error, cause, false)))
    {
        let failure = failure(status, &[], json!({"error": error}));
        assert_eq!((failure.cause, failure.wait(0, 0.0).is_some()), (cause, again), "{status}");
    }
}

#[test]
fn waits_follow_the_services_word_or_else_double() {
    let wait = |status, headers: &[(&str, &str)]| failure(status, headers, json!(null)).wait(0, 0.0);
    assert_eq!(wait(429, &[("retry-after-ms", "1500"), ("retry-after", "2")]), Some(1500));
    assert_eq!(wait(429, &[("retry-after", "2")]), Some(2000));
    assert_eq!(wait(503, &[("retry-after", "Mon, 04 Jan 2027 12:00:00 GMT")]), Some(9000));
    assert_eq!(wait(503, &[("retry-after", "soon")]), Some(500));
    assert_eq!(
        (wait(500, &[("x-should-retry", "false")]), wait(400, &[("x-should-retry", "true")])),
        (None, Some(500))
    );
    let long = failure(429, &[("retry-after", "3600")], json!(null));
    assert!(long.wait(0, 0.0).is_none() && long.told(None).contains("60 minutes"));
    let lost = Failure::new(Cause::Network);
    assert_eq!([lost.wait(0, 1.0), lost.wait(1, 0.0), lost.wait(RETRIES, 0.0)], [Some(375), Some(1000), None]);
}

#[test]
fn models_are_listed_page_by_page() {
    let page = json!({"has_more": true, "last_id": "a&b", "data": [
        {"id": "new", "display_name": "New", "lifecycle": "active", "max_tokens": 128000}, {"id": "old", "lifecycle": "retired"}, {"id": "a&b", "max_tokens": 8192}]});
    let listing = Listing::read(page.to_string().as_bytes()).unwrap();
    assert_eq!(
        listing.models.iter().map(|own| (own.name.as_str(), own.reply_limit)).collect::<Vec<_>>(),
        [("New", None), ("a&b", Some(8192))]
    );
    assert!(
        service(Api::Anthropic, "llm.example")
            .models(None, listing.next.as_deref())
            .url
            .ends_with("/v1/models?after_id=%61%26%62")
    );
    assert_eq!(Listing::read(br#"{"object": "list", "data": null}"#), Ok(Listing { models: Vec::new(), next: None }));
    assert_eq!(Listing::read(b"<html>").unwrap_err().cause, Cause::Garbled);
}
