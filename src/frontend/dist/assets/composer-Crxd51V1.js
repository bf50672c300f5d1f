import{K as e,rn as t}from"./libraries-B7-ebxMi.js";import{It as n,c,en as i,tt as a}from"./index-BlKLrz3d.js";import{z as o}from"./chat-B6PG47DQ.js";function s(s){let l=e(),u=new n(s.serverId,s.chatId);async function d(e,n){let c=u.text.value.trimEnd();u.text.value=c?`${c}${n}${e}`:e,s.chatId===`new`?await l.push(a(s.serverId,s.workspace)):r()?.closest(`[inert]`)&&await o(l),await t(),r()?.focus()}return{mention:e=>d(`${c(i(s.workspace,e))} `,` `),quote(e){let t=(e.match(/`+/g)??[]).reduce((e,t)=>Math.max(e,t.length),2),n="`".repeat(t+1);return d(`${n}
${e.trimEnd()}
${n}
`,`

`)}}}var r=()=>document.querySelector(`textarea[aria-label=Message]`);export{s as t};